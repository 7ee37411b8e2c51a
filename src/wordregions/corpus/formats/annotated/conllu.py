"""CoNLL-U and CoNLL-U Plus, the formats of Universal Dependencies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wordregions.corpus import limits
from wordregions.corpus.documents import Document, Token
from wordregions.corpus.formats.fields import Parts, annotation, lemma_of, typed
from wordregions.corpus.formats.source import Source

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
ID = re.compile(r"(\d+)(?:([-.])(\d+))?")  # a word, a range of words, or an empty node


class Word(NamedTuple):
    """A word's line in the file, and the place in its document of the token that holds it."""

    line: int
    misc: int | None  # the column
    form: str
    lemma: str
    start: int = 0
    end: int = 0


@dataclass
class _Written:
    """A token as it stands in the text. German "im" is one, and holds the two words "in" and "dem"."""

    form: str
    space_after: bool
    last_word: int
    words: list[tuple[str, str, int, str]] = field(
        default_factory=list
    )  # the fields of a Token after its span


@dataclass
class _Sentence:
    line: int = 0
    comments: dict[str, str] = field(default_factory=dict)
    written: list[_Written] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)

    def add(self, row: dict[str, str], first: int, last: int, line: int) -> None:
        if not self.written or first > self.written[-1].last_word:
            space_after = "SpaceAfter=No" not in row.get("MISC", "").split("|")
            self.written.append(_Written(row["FORM"], space_after, last))
        if first == last:
            lemma = lemma_of(row["FORM"], row.get("LEMMA", ""))
            upos, xpos = (annotation(row.get(name, "")) for name in ("UPOS", "XPOS"))
            head = int(row["HEAD"]) - 1 if re.fullmatch("[0-9]{1,6}", row.get("HEAD", "")) else -1
            self.written[-1].words.append((lemma, upos or xpos, head, annotation(row.get("DEPREL", ""))))
            self.words.append(
                Word(line, list(row).index("MISC") if "MISC" in row else None, row["FORM"], lemma)
            )

    def tokens_in(self, text: str) -> list[Token] | None:
        """None if a form is missing from the text."""
        tokens, end = [], 0
        for each in self.written:
            if (start := text.find(each.form, end)) < 0:
                return None
            end = start + len(each.form)
            tokens += [Token(start, end, *word) for word in each.words]
        return tokens

    def text_and_tokens(self) -> tuple[str, list[Token]]:
        text = self.comments.get("text", "")
        if (tokens := self.tokens_in(text)) is None:
            text = "".join(each.form + " " * each.space_after for each in self.written).removesuffix(" ")
            tokens = self.tokens_in(text)
        return text, tokens or []


def _sentences(source: Source) -> Iterator[_Sentence]:
    """A comment or the word 1 starts the next sentence, so lost or doubled blank lines do no harm.

    CoNLL-U Plus may have no IDs, and then a blank line does.
    """
    columns, sentence = list(COLUMNS), _Sentence()
    for number, line in source.lines():
        line, has_ids = line.strip(), "ID" in columns
        is_comment = line.startswith("#") and (has_ids or not line.startswith("#\t"))
        starts_sentence = is_comment or (line.startswith(("1\t", "1-")) if has_ids else not line)
        if starts_sentence and sentence.written and sentence.written[0].words:
            yield sentence
            sentence = _Sentence()
        if not line:
            continue
        sentence.line = sentence.line or number
        if len(sentence.words) > limits.LONGEST_SENTENCE:
            raise source.error(
                sentence.line, f"the sentence has over the limit of {limits.LONGEST_SENTENCE:,} words"
            )
        if is_comment:
            key, _, value = map(str.strip, line[1:].partition("="))
            if key == "global.columns":
                columns = value.upper().split()
            elif value or key == "newdoc":
                sentence.comments[key] = value
            continue
        cells = line.split("\t")
        row = dict(zip(columns, cells, strict=False))
        if len(cells) < len(columns):
            cause = f"{len(cells)} tab-separated columns, where CoNLL-U has {len(columns)}"
            raise source.error(number, f"{cause}; the line is cut short, or its tabs were lost")
        if not (word := ID.fullmatch(row.get("ID", str(len(sentence.words) + 1)))) or "FORM" not in row:
            raise source.error(number, "a CoNLL-U line needs a word's number as its ID, and a FORM")
        if word[2] != ".":
            sentence.add(row, int(word[1]), int(word[3] or word[1]), number)
    if sentence.written:
        yield sentence
    elif "text" in sentence.comments:
        raise source.error(sentence.line, "the last sentence has no words; the file is cut short")


def _of_document(keys: list[str]) -> list[str]:
    """The comments that hold for a whole document: newdoc and meta::, and others above its first sent_id."""
    starts_document = any(key.startswith("newdoc") for key in keys)
    above = keys[: keys.index("sent_id")] if starts_document and "sent_id" in keys else []
    return [key for key in keys if key.startswith(("newdoc", "meta::")) or key in above]


def _metadata(comments: dict[str, str], keys: list[str]) -> dict[str, Any]:
    return {
        key.removeprefix("meta::").replace(" ", "_"): typed(comments[key])
        for key in keys
        if comments[key] and key != "text"
    }


def _documents(source: Source) -> Iterator[tuple[Document, list[Word], list[Token]]]:
    parts, in_document = Parts(), False
    shared: dict[str, Any] = {}
    for sentence in _sentences(source):
        keys = list(sentence.comments)
        starts_document = any(key.startswith("newdoc") for key in keys)
        if starts_document:
            shared, in_document = {}, True
        if starts_document or not in_document:
            parts.begin(sentence.line)
        shared |= _metadata(sentence.comments, [key for key in _of_document(keys) if key != "newpar id"])
        text, tokens = sentence.text_and_tokens()
        yield parts.add(text, shared | _metadata(sentence.comments, keys), tokens), sentence.words, tokens


def read_conllu(source: Source) -> Iterator[Document]:
    return (document for document, _, _ in _documents(source))


def read_words(source: Source) -> Iterator[tuple[int, list[Word]]]:
    """For each sentence, the number of its document and its words."""
    for document, words, tokens in _documents(source):
        if tokens:
            spans = [(document.indent + each.start, document.indent + each.end) for each in tokens]
            yield document.number, [Word(*word[:4], *span) for word, span in zip(words, spans, strict=True)]
