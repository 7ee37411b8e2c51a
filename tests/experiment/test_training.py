"""What an adapter learns from, and that it learns."""

import numpy as np
import pandas as pd
import torch
import transformers
from sklearn.metrics import roc_auc_score

from wordregions.encoders import Occurrence
from wordregions.encoders.adapters.network import LAYERS, Adapter, Surroundings
from wordregions.encoders.models import choose_encoder
from wordregions.encoders.transformer import TransformerEncoder
from wordregions.experiment.training.am2ico import read_translations
from wordregions.experiment.training.learning import Course, learn
from wordregions.experiment.training.lessons import sense_lessons, translation_lessons
from wordregions.experiment.training.noad import read_map, read_masc
from wordregions.experiment.training.states import States, write_states


def forms(rows):
    return [row.text[row.start : row.end] for row in rows.itertuples()]


def sentence(lemma, sense, last):
    return (
        f'<word text="Two" break_level="SENTENCE_BREAK"/><word text="," break_level="SPACE_BREAK"/>'
        f'<word text="{lemma}s" lemma="{lemma}" sense="{sense}" break_level="SPACE_BREAK"/>'
        f'<word text="{last}" break_level="SPACE_BREAK"/><word text="." break_level="NO_BREAK"/>'
    )


def test_lessons_have_the_dictionarys_senses_and_no_scored_word():
    masc = [
        ("bat", "club", "broke"),
        ("bat", "animal", "flew"),
        ("crane", "a", "flew"),
        ("crane", "b", "fell"),
    ]
    files = {
        "masc/a.xml": f"<a>{''.join(sentence(*each) for each in masc)}</a>".encode(),
        "manual_map.txt": b"club\tbat%1:06:00::,bat%1:06:01::\n",
    }
    semcor = {
        "word": ["bat"],
        "text": "A bat !",
        "start": 2,
        "end": 5,
        "gold": "bat%1:06:01::",
        "source": "semcor",
    }
    tagged = pd.concat([read_masc(files), pd.DataFrame(semcor)], ignore_index=True)
    rows = sense_lessons(tagged, read_map(files), {"crane"})
    assert rows["text"].tolist() == ["Two, bats broke.", "Two, bats flew.", "A bat!"]
    assert forms(rows) == ["bats", "bats", "bat"] and rows["gold"].tolist() == ["club", "animal", "club"]


def test_a_translation_is_left_out_if_either_word_is_a_form_of_a_scored_one():
    pairs = [("Züge", "trains", "T"), ("Hund", "dog", "T"), ("Kran", "cranes", "T"), ("Haus", "cat", "F")]
    lines = [f"Da <word>{de}</word> .\tThe <word>{en}</word> .\t{label}" for de, en, label in pairs]
    files = {"de/dev.tsv": "\n".join(["context1\tcontext2\tlabel", *lines]).encode()}
    rows = translation_lessons(read_translations(files), {"zug", "crane"})
    assert forms(rows) == ["Hund", "dog"] and rows["language"].tolist() == ["de", "en"]


def test_the_kept_states_are_those_that_the_encoder_gives_the_adapter(tmp_path):
    settings = choose_encoder(None, "en", layers=[8, 12])
    usages = [Occurrence("The river bank was steep.", 10, 14), Occurrence("Banks lend.", 0, 5)]
    write_states(tmp_path, usages, settings, "cpu", None)
    around = States(tmp_path).around(np.arange(2), torch.device("cpu"), torch.float32)
    expected = TransformerEncoder(settings, "cpu").encode(usages)[0]
    np.testing.assert_allclose(around.words(), expected, atol=0.1)


def test_an_adapter_learns_to_tell_the_senses_of_words_that_it_never_saw():
    """A sense shows in a few quiet dimensions of the word's state, and the loud ones are noise."""
    torch.manual_seed(0)
    count, width = 3600, 48
    words, senses = np.arange(count) // 12, np.arange(count) // 6
    tokens = torch.randn(count, 3, width)
    tokens[:, 1, :12] = torch.randn(count // 6, 12)[senses]
    sizes = {"hidden_size": width, "num_attention_heads": 2, "intermediate_size": 16, "vocab_size": 9}
    adapter = Adapter(transformers.BertModel(transformers.BertConfig(num_hidden_layers=LAYERS, **sizes)))

    def read(rows):
        spans = torch.tensor([[3 * row, 3, 1, 2] for row in rows])
        return Surroundings.of([tokens.flatten(0, 1)] * LAYERS, spans)

    def quality():
        points = adapter(read(range(3000, count))).detach().numpy()
        pairs = np.triu(words[3000:, None] == words[3000:], 1)
        return roc_auc_score((senses[3000:, None] == senses[3000:])[pairs], (points @ points.T)[pairs])

    lessons = pd.DataFrame(
        {"word": words, "gold": senses, "kind": senses, "language": "en", "source": "masc", "form": words}
    )
    before = quality()
    learn(adapter, lessons[:3000], read, Course(steps=80, usages=96, rate=1e-2), seed=0)
    assert quality() > before + 0.1
