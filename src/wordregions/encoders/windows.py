"""Tokenise occurrences into model inputs that always hold their target."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from wordregions.encoders import MASK, Occurrence
from wordregions.errors import InputError


class Window(NamedTuple):
    """Token ids with special tokens, and (occurrence index, first piece, end piece) for each target."""

    ids: list[int]
    targets: list[tuple[int, int, int]]


def window_start(first: int, end: int, length: int, size: int) -> int:
    """Where a window of `size` pieces begins that holds pieces `first:end` of `length` near its middle.

    Starts lie on a grid, so nearby targets share a window, yet none depends on another target.
    """
    if length <= size:
        return 0
    stride = max(size // 4, 1)
    start = round((first + end - size) / 2 / stride) * stride
    start = min(max(start, end - size), first)
    return min(max(start, 0), length - size)


def make_windows(
    tokenizer: Any, occurrences: Sequence[Occurrence], max_tokens: int, preferred: int | None = None
) -> list[Window]:
    """One window per distinct text, or several where a text exceeds `max_tokens`, and one per slot.

    A text's windows have at most the `preferred` number of tokens, unless the word itself is longer.
    """
    probe = tokenizer("a")
    content = [index for index, sequence in enumerate(probe.sequence_ids()) if sequence is not None]
    prefix, suffix = probe["input_ids"][: content[0]], probe["input_ids"][content[-1] + 1 :]
    size = max_tokens - len(prefix) - len(suffix)
    usual_size = min(max_tokens, preferred or max_tokens) - len(prefix) - len(suffix)

    def tokenise(texts: list[str]) -> list[Any]:
        options = {"add_special_tokens": False, "split_special_tokens": True, "return_attention_mask": False}
        return tokenizer(texts, verbose=False, **options).encodings if texts else []

    by_text, slots = defaultdict(list), {}
    for index, (text, span_start, span_end) in enumerate(occurrences):
        if text[span_start:span_end] == MASK:
            slots[index] = text[:span_start].rstrip(), text[span_end:]
        else:
            by_text[text].append(index)
    if slots and tokenizer.mask_token_id is None:
        raise InputError("the model has no mask token")

    windows = []
    sides = tokenise([side for pair in slots.values() for side in pair])
    for index, before, after in zip(slots, sides[::2], sides[1::2], strict=True):
        ids, place = [*before.ids, tokenizer.mask_token_id, *after.ids], len(before.ids)
        start = window_start(place, place + 1, len(ids), size)
        place += len(prefix) - start
        windows.append(Window(prefix + ids[start : start + size] + suffix, [(index, place, place + 1)]))
    for indexes, encoding in zip(by_text.values(), tokenise(list(by_text)), strict=True):
        ids, offsets = encoding.ids, encoding.offsets
        starts, ends = [offset[0] for offset in offsets], [offset[1] for offset in offsets]
        by_range = defaultdict(list)
        for index in indexes:
            text, span_start, span_end = occurrences[index]
            first, end = bisect_right(ends, span_start), bisect_left(starts, span_end)
            if not 0 <= span_start < span_end <= len(text) or first >= end:
                raise InputError(f"no word at characters {span_start} to {span_end} of {text[:80]!r}")
            if end - first > size:
                raise InputError(f"{text[span_start:span_end][:80]!r} is longer than encoder.max_tokens")
            width = max(usual_size, end - first)
            start = window_start(first, end, len(ids), width)
            target = index, first - start + len(prefix), end - start + len(prefix)
            by_range[start, start + width].append(target)
        windows += [
            Window(prefix + ids[start:stop] + suffix, rows) for (start, stop), rows in by_range.items()
        ]
    return windows
