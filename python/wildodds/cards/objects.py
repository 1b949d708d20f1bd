"""Other libraries' card objects, read by name because each library has its own numbering."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress


def _word(part: object) -> str | None:
    """A rank or suit that is text, or an enum's member."""
    word = part if isinstance(part, str) else getattr(part, "name", None)
    return "".join(word) if isinstance(word, str) else None


def possible_names(card: object) -> Iterator[str]:
    """Whatever an object calls itself, the most trustworthy first."""
    rank, suit = (_word(getattr(card, part, None)) for part in ("rank", "suit"))
    if rank and suit:
        yield "?" if rank == suit == "?" else f"{rank} of {suit}"
    if isinstance(card, Iterable):
        return  # a column of cards may well be named c2
    if name := _word(card):
        yield name.replace("_", " ")
    for write in (str, repr):
        with suppress(ValueError):  # a number too long to print
            text = write(card)
            wrapped = re.fullmatch(r"\w+\((.*)\)|<(.*)>", text)
            yield (wrapped[1] or wrapped[2] or "") if wrapped else text
