"""Tell the user of a search that may not do what was meant."""

import logging

import pyarrow.compute as pc

from wordregions.corpus.text.languages import unspaced_script
from wordregions.corpus.text.segmenters import SEGMENTERS, segmenter
from wordregions.errors import some_of
from wordregions.queries import Query
from wordregions.usages import Origin

log = logging.getLogger(__name__)


def _needs_segmenter(word: str, language: str) -> bool:
    return bool(unspaced_script(word)) and not segmenter(language)


def advise(origin: Origin, cap: int | None) -> None:
    if unsegmented := [
        word for word in origin.frequencies if _needs_segmenter(word, origin.language or "en")
    ]:
        code = unspaced_script(unsegmented[0])
        remedy = f"give the language, {code}" if code in SEGMENTERS else "put spaces between its words"
        log.warning(
            "Found only between spaces or punctuation: %s. If the text has none, %s",
            some_of(unsegmented, 5),
            remedy,
        )
    absent = [word for word, count in origin.frequencies.items() if not count]
    if lemmas := [word for word in absent if origin.matching.by_lemma(Query.parse(word))]:
        log.warning(
            "A lemma is given in its dictionary form, as `run` and not `ran`; check %s", some_of(lemmas)
        )
    if origin.balance and cap:
        of_field = origin.census.filter(pc.field("field") == origin.balance)
        values = of_field.group_by("word").aggregate([("value", "count")]).to_pydict()
        if crowded := sorted(
            word for word, n in zip(values["word"], values["value_count"], strict=True) if word and n > cap
        ):
            log.warning(
                "A sample of %d cannot hold every value of %s under which these occur: %s",
                cap,
                origin.balance,
                some_of(crowded),
            )
