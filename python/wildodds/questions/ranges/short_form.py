"""A range written back as text, as briefly as the usual notation allows."""

import re
from collections.abc import Iterator
from itertools import groupby

from wildodds.questions.ranges.combos import CLASSES, EVERY_BIT, LADDERS, Groups, combos_in, name_of

_LONGEST_SHOWN = 1000


def _whole_classes(mask: int, dealable: int) -> dict[str, int]:
    lacking = dealable & ~mask
    return {name: bits for name, bits in CLASSES.items() if bits & mask and not bits & lacking}


def _parts(mask: int, dealable: int) -> Iterator[str]:
    if mask == dealable:
        yield "random"
        return
    whole = _whole_classes(mask, dealable)
    for ladder in LADDERS if whole else ():
        for held, run in groupby(ladder, whole.__contains__):
            top, *rest = run
            if held and rest:
                yield f"{rest[-1]}+" if top == ladder[0] else f"{top}-{rest[-1]}"
            elif held:
                yield top
    yield from map(name_of, combos_in(mask & ~sum(whole.values())))


def short_form(groups: Groups, dealable: int) -> str:
    """Text that reads back as these groups, in a deck that can deal `dealable`."""
    return ",".join(
        part if weight == 1 else f"{part}:{weight!r}"
        for weight, mask in sorted(groups, reverse=True)
        for part in _parts(mask, dealable)
    )


def as_written(groups: Groups, dealable: int) -> Groups:
    """All that the short form names in any deck: with two decks, `AA` has `AsAs` too."""

    def widened(mask: int) -> int:
        return (
            EVERY_BIT if mask == dealable else mask | sum(_whole_classes(mask, dealable).values())
        )

    return tuple((weight, widened(mask)) for weight, mask in sorted(groups, reverse=True))


def foldable(text: str) -> str:
    """A range, or a sentence with one in it, for a report: spaced so that it folds, and cut."""
    text = re.sub(r",(?![0-9]{3}\b) ?", ", ", text)  # but not within 16,432
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}... (all in the JSON)"
