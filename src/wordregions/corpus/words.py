"""Find where words stand in a text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from wordregions.corpus.segmenters import TOKEN, segmenter
from wordregions.spelling import fold

_FEW_WORDS = 50  # up to this many, looking for each as a substring is quicker than cutting tokens


class Matcher:
    """Finds whole words and phrases in any letter case. Spans index the text as given."""

    def __init__(self, words: Iterable[str], language: str = "en") -> None:
        self._words, self._segment = dict.fromkeys(map(fold, words)), segmenter(language)
        self._by_first_token: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for word in self._words:
            if parts := TOKEN.findall(word):
                self._by_first_token[parts[0]].append((len(parts), word))
        if self._segment:
            self._prefixes = {word[: end + 1] for word in self._words for end in range(len(word))}

    def find(self, text: str) -> Iterator[tuple[str, int, int]]:
        """Yield (word, start, end). A phrase and the words inside it are all found."""
        return self._find_runs(text, self._segment(text)) if self._segment else self._find_tokens(text)

    def _find_tokens(self, text: str) -> Iterator[tuple[str, int, int]]:
        normalise = str.lower if text.isascii() else fold
        if len(self._words) <= _FEW_WORDS and not any(
            map(normalise(text).__contains__, self._by_first_token)
        ):
            return
        tokens = list(TOKEN.finditer(text))
        for index, token in enumerate(tokens):
            for length, word in self._by_first_token.get(normalise(token[0]), ()):
                start, end = token.span()
                if length == 1:
                    yield word, start, end
                elif index + length <= len(tokens):
                    end = tokens[index + length - 1].end()
                    if fold(text[start:end]) == word:
                        yield word, start, end

    def _find_runs(self, text: str, spans: list[tuple[int, int]]) -> Iterator[tuple[str, int, int]]:
        """A segmenter may cut a word in several ways, so any run of tokens that spells it counts."""
        for first, (start, _) in enumerate(spans):
            for last in range(first, len(spans)):
                run = fold(text[start : spans[last][1]])
                if run not in self._prefixes:
                    break
                if run in self._words:
                    yield run, start, spans[last][1]
