"""Do the senses' shares by decade agree with a plain search for a phrase that marks one?"""

import argparse
from pathlib import Path

from common import publish

from wordregions import SenseModel, find

PHRASES = {"security": "social security", "power": "purchasing power"}
SAMPLE = 100


def has_phrase(lines, phrase):
    return [
        text[:end].lower().endswith(phrase) for text, end in zip(lines["text"], lines["end"], strict=True)
    ]


def compare(model, everything, word, phrase):
    """The sense is the one that has most of the phrase's lines."""
    lines, found = model.concordance(word), everything[everything["word"] == word]
    found = found.assign(is_phrase=has_phrase(found, phrase), decade=found["year"] // 10 * 10)
    searched = found.groupby("decade")["is_phrase"].mean()
    of_phrase = lines.loc[has_phrase(lines, phrase), "sense"]
    if of_phrase.empty:
        return {
            "Its sense": "none of its lines was sampled",
            "Mean error": "–",
            "Largest error": "–",
            "First year": "–",
        }
    [sense] = model.regions_[f"{word}#{of_phrase.mode()[0]}"]
    timeline = model.timeline(f"{word}#{sense.id}", "year", 10)
    shares = timeline.set_index(timeline["period"].str[:4].astype(int))["share"]
    errors = 100 * (shares - searched).abs().dropna()
    return {
        "Its sense": f"{sense.name}, {sense.size} lines",
        "Mean error": f"{errors.mean():.1f}",
        "Largest error": f"{errors.max():.1f}",
        "First year": f"{sense.first}; the phrase's is {found.loc[found['is_phrase'], 'year'].min()}",
    }


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="a data_dir with corpora/sotu.jsonl.gz")
    options.add_argument("--work", type=Path, default=Path("work"), help="its vector store is used")
    given = options.parse_args()
    speeches, rows = given.data / "corpora/sotu.jsonl.gz", []
    everything = find(speeches, PHRASES)
    for name, usages in [("all", everything), (str(SAMPLE), find(speeches, PHRASES, max_occurrences=SAMPLE))]:
        model = SenseModel(store=given.work / "vectors").fit(usages)
        for word, phrase in PHRASES.items():
            rows.append(
                {"Phrase": phrase, "Lines": name} | compare(model, everything.to_frame(), word, phrase)
            )
    notes = [
        "The State of the Union addresses, with the defaults. An error is the difference, in points, between "
        "the sense's share of its word in a decade and the phrase's."
    ]
    publish("shares", "Shares by decade against a plain search", rows, notes, text_columns=3)


if __name__ == "__main__":
    main()
