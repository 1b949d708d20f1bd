"""The names that go in a game's `wild`, `add` and `remove`: ranks, suits, cards and nicknames."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TypeAlias

from wildodds.cards.notation import (
    NAMES,
    RANK_WORDS,
    RANKS,
    SUIT_WORDS,
    SUITS,
    names,
    plural,
    read_word,
)
from wildodds.errors import WildoddsError, note, quote, suggest
from wildodds.limits import MOST_CARDS
from wildodds.text.values import tidy, whole_number

Named: TypeAlias = str | int | Iterable[str | int] | None


class Name(str):
    """A name in its one spelling. Reading it again is exact, and needs no note."""

    __slots__ = ()


_COLOURS = {"red": (1, 2), "black": (0, 3)}
_MEMBERS: dict[str, tuple[int, ...]] = {
    **{RANKS[rank]: tuple(range(4 * rank, 4 * rank + 4)) for rank in range(13)},
    **{SUIT_WORDS[suit]: tuple(range(suit, 52, 4)) for suit in range(4)},
    **{
        f"{colour} {plural(rank)}": tuple(4 * rank + suit for suit in suits)
        for colour, suits in _COLOURS.items()
        for rank in range(13)
    },
    "one-eyed jacks": (NAMES.index("Jh"), NAMES.index("Js")),
    "face cards": tuple(range(NAMES.index("Jc"), NAMES.index("Ac"))),
    **{name: (card,) for card, name in enumerate(NAMES)},
}
_PLACE = {name: place for place, name in enumerate(_MEMBERS)}


def _rank_spellings() -> dict[str, int]:
    spellings = {"10": 8, "10's": 8, "deuce": 0, "deuces": 0, "trey": 1, "treys": 1}
    for rank, letter in enumerate(RANKS.lower()):
        spellings |= dict.fromkeys((letter, f"{letter}'s", RANK_WORDS[rank], plural(rank)), rank)
    return spellings


@cache
def _spellings() -> dict[str, str]:
    spellings = {"jokers": "Joker", "bugs": "Bug", "face cards": "face cards"}
    spellings |= dict.fromkeys(("one eyed jacks", "one eyed jack"), "one-eyed jacks")
    spellings |= dict.fromkeys(("suicide king", "suicide kings"), "Kh")
    spellings |= dict.fromkeys(("one eyed king", "man with the axe", "man with the ax"), "Kd")
    for letter, suit in zip(SUITS, SUIT_WORDS, strict=True):
        spellings |= dict.fromkeys((letter, suit, suit[:-1]), suit)
    for word, rank in _RANK_SPELLINGS.items():
        spellings[word] = RANKS[rank]
        for colour in _COLOURS:
            spellings[f"{colour} {word}"] = f"{colour} {plural(rank)}"
            if len(word) == 1 or word == "10":
                spellings[f"{colour} {word}s"] = f"{colour} {plural(rank)}"
        for letter, suit in zip(SUITS, SUIT_WORDS, strict=True):
            spellings[f"{word} of {suit}"] = RANKS[rank] + letter
    return spellings


_RANK_SPELLINGS = _rank_spellings()
# Not from an ace, which could be high or low.
_SPAN = re.compile("(10|[2-9tjqk])-(10|[2-9tjqk])")
_FILLERS = ("and", "the", "all", "wild", "are")


def _read_phrase(field: str, phrase: str, spelt_out: bool) -> Iterator[str]:
    words = re.sub(r"(?i)(?<=one)-(?=eyed)|(?<=[a-z]{3})[-_](?=[a-z]{2})", " ", phrase).split()
    at = 0
    while at < len(words):
        for length in (4, 3, 2, 1):
            name = _spellings().get(" ".join(words[at : at + length]).lower())
            if name:
                break
        word = words[at]
        at += length
        if name:
            yield name
        elif span := _SPAN.fullmatch(word.lower()):
            low, high = sorted(_RANK_SPELLINGS[end] for end in span.groups())
            yield from RANKS[low : high + 1]
        elif (found := read_word(word)) and None not in found:
            yield from (NAMES[card] for card in found if card is not None)
            if not spelt_out and re.fullmatch(r"\d+s", word.lower()):
                rank = _RANK_SPELLINGS[word[:-1]]
                note(
                    f"In {field}, {word} was read as the {RANK_WORDS[rank]} of spades. "
                    f"For all the {plural(rank)}, write {word[:-1]}."
                )
        elif word.lower() not in _FILLERS or len(words) == 1:
            hint = suggest(phrase, (name for name in _spellings() if len(name) > 3))
            raise WildoddsError(
                f"{quote(word)} in {field} is not a rank, suit or card. "
                + (hint if len(hint) < 60 else "Write, say, 5, fives, hearts or Jh.")
            )


def _read_items(field: str, value: Named) -> Iterator[str]:
    items: Iterable[object] = [] if value is None else [value]
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        items = value
    for count, item in enumerate(items):
        if count > MOST_CARDS:
            raise WildoddsError(f"{field} lists more than {MOST_CARDS} cards.")
        if isinstance(item, Name):
            yield item
        elif not isinstance(item, str):
            yield RANKS[whole_number(f"A rank in {field}", item, 2, 10) - 2]
        elif tidy(item).lower() != "none":
            for phrase in re.split(r"[,;&+/\[\]\"]", tidy(item).removesuffix(".")):
                yield from _read_phrase(field, phrase, spelt_out="♠" in item)


def read_names(field: str, value: Named) -> tuple[str, ...]:
    """What a field names, in one spelling and order, so that equal games compare equal.

    >>> read_names("wild", "Suicide King, deuces and one-eyed jacks")
    ('2', 'Jh', 'Js', 'Kh')
    """
    found = list(_read_items(field, value))
    if field != "remove":  # there a nickname takes every copy, and a card only one
        found = [
            part for name in found for part in (names(members(name)) if " " in name else [name])
        ]
    if field == "wild":
        found = list(set(found))
    return tuple(Name(name) for name in sorted(found, key=_PLACE.__getitem__))


def read_rank(field: str, value: object) -> str:
    """One rank, as its letter."""
    if not isinstance(value, str):
        return RANKS[whole_number(field, value, 2, 10) - 2]
    rank = _RANK_SPELLINGS.get(tidy(value).lower())
    if rank is None:
        raise WildoddsError(f"{field} must be one rank, such as 4 or Q, not {quote(value)}.")
    return RANKS[rank]


def members(name: str) -> tuple[int, ...]:
    return _MEMBERS[name]


def in_words(name: str) -> str:
    if len(name) == 2:  # spelled out, since `Ks` would read as kings
        return f"the {RANK_WORDS[RANKS.index(name[0])]} of {SUIT_WORDS[SUITS.index(name[1])]}"
    return plural(RANKS.index(name)) if len(name) == 1 else name
