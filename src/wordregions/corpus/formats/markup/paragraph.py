"""Gather the running text of a marked-up paragraph, with the words that its markup annotates."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from wordregions.corpus.documents import Token
from wordregions.corpus.text.wrapping import HYPHENS, ends_sentence

_PIECES = re.compile(r"([ \t\r\n]+)|[^ \t\r\n]+(?: [^ \t\r\n]+)*")
ILLEGIBLE = "ˍ"  # stands for lost letters. It counts as a letter, so the rest of their word is no word


class Paragraph:
    """A run of white space becomes one space, or one line break if it holds any."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.tokens: list[Token] = []
        self.gap = ""  # white space that is written once more text follows
        self.is_glued = False
        self.lacks_letters = False  # whether some are lost, should a word follow at once

    def add(self, text: str) -> None:
        if self.lacks_letters and text:
            text, self.lacks_letters = ILLEGIBLE * text[0].isalpha() + text, False
        for piece in _PIECES.finditer(text):
            if piece[1]:
                self.gap = "\n" if "\n" in self.gap + piece[1] else " "
            else:
                self.pieces.append(self.gap_before_next() + piece[0])
                self.length += len(self.pieces[-1])
                self.gap, self.is_glued = "", False

    def gap_before_next(self) -> str:
        return self.gap if self.length and not self.is_glued else ""

    def lose(self, is_of_letters: bool) -> None:
        """A gap of some letters belongs to the word beside it. Any other does only if it is inside one."""
        is_after_letter = not self.gap_before_next() and "".join(self.pieces[-1:])[-1:].isalpha()
        if is_after_letter and is_of_letters:
            self.add(ILLEGIBLE)
        else:
            self.lacks_letters = is_after_letter or is_of_letters

    def mark(self) -> tuple[int, int, int, str]:
        return len(self.pieces), self.length, len(self.tokens), self.gap

    def go_back(self, mark: tuple[int, int, int, str]) -> None:
        """Take back what was added since."""
        pieces, self.length, tokens, self.gap = mark
        del self.pieces[pieces:], self.tokens[tokens:]

    def continue_word(self) -> None:
        """The line breaks inside a word: drop the hyphen, and the white space on both sides."""
        last = "".join(self.pieces[-1:])
        if self.tokens and self.tokens[-1].end == self.length and last.strip() in tuple(HYPHENS):
            self.tokens.pop()  # the hyphen is marked up as punctuation
            self.pieces[-1], self.length = last[-1], self.length - len(last) + 1
        is_in_token = bool(self.tokens) and self.tokens[-1].end == self.length
        if self.pieces and self.pieces[-1].endswith(tuple(HYPHENS)) and not is_in_token:
            self.pieces[-1], self.length = self.pieces[-1][:-1], self.length - 1
        self.is_glued = True

    def parts(self, is_sentence: bool = False) -> Iterator[tuple[str, list[Token]]]:
        """The whole text, or its sentences if words are annotated."""
        text = "".join(self.pieces)
        if not any(token.lemma or token.pos for token in self.tokens):
            if text.strip():
                yield text, []
            return
        text = text.replace("\n", " ")
        tokens = sorted(  # a word's span may begin with the space before it
            (token._replace(start=token.start + text.startswith(" ", token.start)) for token in self.tokens),
            key=lambda token: token.start,
        )
        starts, start = [token.start for token in tokens], 0
        for end in [*([] if is_sentence else _sentence_ends(text, tokens)), len(text)]:
            inside = tokens[bisect_left(starts, start) : bisect_left(starts, end)]
            yield (
                text[start:end],
                [each._replace(start=each.start - start, end=each.end - start) for each in inside],
            )
            start = end + 1


def _sentence_ends(text: str, tokens: list[Token]) -> Iterator[int]:
    """The spaces after final punctuation. The full stop of an abbreviation belongs to its word."""
    in_words = {
        place for start, end, *_ in tokens if text[start : start + 1].isalnum() for place in range(start, end)
    }
    for space in re.finditer(r" (?=\W?\w)", text):
        at = space.start()
        if at - 1 not in in_words and at not in in_words and ends_sentence(text[max(0, at - 4) : at]):
            yield at
