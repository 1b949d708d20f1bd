"""How each field of a `Game` is read on its own, before the fields are checked together."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from wildodds.cards.categories import read_order
from wildodds.cards.named import read_names, read_rank
from wildodds.cards.notation import MOST_CARDS, MOST_HELD
from wildodds.errors import WildoddsError, quote
from wildodds.text.values import one_of, tidy, whole_number, yes_or_no

MOST_PLAYERS = 64
LONGEST_NAME = 200
RANKINGS = ("high", "ace-to-five", "deuce-to-seven", "high-low")

Reader = Callable[[str, Any], Any]


def _optional(read: Reader, none: object = None) -> Reader:
    """`none` is what that word means, where it differs from leaving the field out."""

    def read_or_none(name: str, value: Any) -> Any:
        word = value.strip().lower() if isinstance(value, str) else None
        if word == "none":
            return none
        return None if value is None or word in ("", "any", "auto") else read(name, value)

    return read_or_none


def _between(least: int, most: int) -> Reader:
    return partial(whole_number, least=least, most=most)


def _decks(name: str, value: Any) -> int:
    return whole_number(f"{name} (of {MOST_CARDS} cards in all)", value, 0, MOST_CARDS // 52)


def _places(name: str, value: Any) -> tuple[int, ...]:
    if isinstance(value, str):
        value = re.findall(r"[^\s,;]+", re.sub(r"\s*-\s*", "-", tidy(value)))
    places: set[int] = set()
    for item in value if isinstance(value, list | tuple | set | range) else [value]:
        ends = item.split("-", 1) if isinstance(item, str) else [item]
        numbers = [whole_number(f"A place in {name}", end, 1, MOST_HELD) for end in ends]
        places.update(range(min(numbers), max(numbers) + 1))
    return tuple(sorted(places))


def _name(name: str, value: Any) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_NAME:
        raise WildoddsError(f"{name} is text of up to {LONGEST_NAME} letters, not {quote(value)}.")
    return value.encode(errors="replace").decode()  # a lone surrogate could not be saved


READERS: dict[str, Reader] = {
    "players": _between(1, MOST_PLAYERS),
    "hand_size": _between(1, MOST_HELD),
    "decks": _decks,
    "jokers": _between(0, MOST_CARDS),
    "wild": read_names,
    "add": read_names,
    "remove": read_names,
    "double_ace_flush": _optional(yes_or_no),
    "board_size": _between(0, MOST_HELD - 1),
    "use_hole": _optional(_between(1, 5)),
    "bugs": _between(0, MOST_CARDS),
    "ranking": partial(one_of, choices=RANKINGS),
    "order": lambda _, value: read_order(value),
    "natural_wins": yes_or_no,
    "ace_below": read_rank,
    "cards_played": _between(3, 5),
    "up_cards": _optional(_places, none=()),
    "wild_lowest": _optional(partial(one_of, choices=("hand", "hole"))),
    "wild_board": _optional(_between(1, MOST_HELD - 1)),
    "follow": _optional(read_rank),
    "extra_card": _optional(read_rank),
    "name": _name,
}
