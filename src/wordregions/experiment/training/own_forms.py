"""Find the inflections that an encoder has learnt as words of their own."""

import numpy as np
import transformers
from simplemma import lemmatize

from wordregions.encoders import EncoderSettings
from wordregions.encoders.models import load_pretrained, model_folder, tokenizer_of
from wordregions.induction.vectors import unit

# A usual inflection has about 0.5. On SemCor-WSI's development set, forms above this split off needlessly.
UNRELATED = 0.3


def find_own_forms(encoder: EncoderSettings, language: str) -> list[str]:
    """The forms in its vocabulary whose embedding has a cosine under UNRELATED with their headword's."""
    model = load_pretrained(transformers.AutoModel, model_folder(encoder.model, encoder.revision))
    table = model.get_input_embeddings().weight.detach().float().numpy()
    vectors = unit(table - np.mean(table, axis=0))
    rows = tokenizer_of(encoder.model, encoder.revision).get_vocab()
    headwords = {form: lemmatize(form, lang=language).lower() for form in rows if form.isalpha()}
    return sorted(
        f"{form} {headword}"
        for form, headword in headwords.items()
        if headword.isalpha()
        and headword in rows
        and vectors[rows[form]] @ vectors[rows[headword]] < UNRELATED
    )
