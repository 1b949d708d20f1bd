"""Patterns of larger hands, such as `AA**`, `JT98ds` or `QQ+`: from words, and back."""

import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any, cast

from wildodds.cards.notation import ACE, NAMES, RANKS, SUITS
from wildodds.engine.patterns import Band, Listing, Order, Part, Pattern, Weighed
from wildodds.errors import WildoddsError, quote

SUITINGS = ("r", "ss", "ds")
"""By how many suits have two or more cards."""
SLOT = r"joker|bug|(?:10|[2-9tjqka])[cdhs]?|[x*]"
_SLOT = re.compile(SLOT)
_PATTERN = re.compile(rf"((?:{SLOT})*?)(\$?(?:ds|ss|r))?")
_PAIRS = re.compile(r"([2-9tjqka])\1[x*]*(\$?(?:ds|ss|r))?(?:([+-])|-([2-9tjqka])\4[x*]*)")
_LONGEST_WORD = 50
_CARDS = {name.lower(): card for card, name in enumerate(NAMES)}
_RANK = "[2-9tjqka]"
_NO_SUIT = re.compile(rf"(?i)(10|{_RANK})[xyzw*](?![xyzw*])")
_CARD = rf"(?:10|{_RANK})[cdhs]"
_RANK_FOR_SUIT = re.compile(rf"(?i)(?:{_CARD})*((?:10|{_RANK}){_RANK})(?:{_CARD})*")
# What other tools read and this does not, with what to write instead.
_UNREAD = {
    r"\$(?!(?:ds|ss|r)$)": "a macro. Those that are read are $ds, $ss and $r",
    rf"^(?:{_RANK}|[*xyzwcdhs])*(?:[yzw]|x{_RANK})(?:{_RANK}|[*xyzwcdhs])*$": (
        "suit variables. End a pattern with ds, ss or r, or name the suits, as in AsKs**. "
        "For any card, put x last or write *"
    ),
    rf"^{_RANK}{{2}}[so][+-]?$": "a suited or offsuit pair of cards. Name the suits, as in AsKs**",
    rf"^(?:{_RANK}|[*xcdhs])*(?:^|[*xcdhs])[cdhs][*xcdhs]*$": (
        "a suit with no rank. Give each suit its rank, as in AsKs**, or end with ds, ss or r"
    ),
    rf"^(?:{_RANK}|[*x])*(?:rr|oo|nn|on)(?:{_RANK}|[*xron])*$": (
        "rank variables. For any pair, write 22+"
    ),
    rf"^(?:{SLOT})+[+-]": "a run of hands. Only pairs run, as in QQ+ or JJ-99, so list these",
    "&|%.": "an intersection. Leave hands out instead, as in AA** !r",
}


class SingleSuited(Listing):
    """`$ss`: a pattern with one doubled suit, less any three cards of a suit."""


@lru_cache
def _three_suited(ranks: tuple[int, ...], size: int) -> Listing:
    """Those that a hand with these ranks has room for."""
    return Listing(
        tuple(
            (Pattern(cards=tuple(4 * rank + suit for rank in three)), False)
            for three in combinations_with_replacement(range(len(RANKS)), 3)
            if (Counter(three) | Counter(ranks)).total() <= size
            for suit in range(len(SUITS))
        )
    )


def single_suited(pattern: Pattern, size: int) -> SingleSuited:
    ranks = tuple(sorted([*pattern.ranks, *(card // 4 for card in pattern.cards)]))
    return SingleSuited(((pattern, False), (_three_suited(ranks, size), True)))


def slots_in(word: str) -> int:
    """How many cards a pattern spells out, or 0 if it is none."""
    match = len(word) <= _LONGEST_WORD and _PATTERN.fullmatch(word.lower())
    return len(_SLOT.findall(match[1])) if match else 0


def _pattern(slots: list[str], suiting: str | None, size: int) -> Part:
    pattern = Pattern(
        tuple(sorted(RANKS.index(s.upper()) for s in slots if s not in _CARDS and s not in "x*")),
        tuple(sorted(_CARDS[slot] for slot in slots if slot in _CARDS)),
        None if suiting is None else SUITINGS.index(suiting.lstrip("$")),
    )
    if suiting == "$ss" and size > len(SUITS) + 1:
        raise WildoddsError(
            f"$ss is two cards of one suit and the rest of different suits, which {size} cards "
            "cannot be. For one suit with two or more cards, end the pattern with ss."
        )
    return single_suited(pattern, size) if suiting == "$ss" else pattern


def _seems_suited(word: str) -> bool:
    """Whether a last `s` that names one spade may have been meant for the whole hand."""
    return bool(re.fullmatch(rf"{_RANK}{{3,}}s", word.lower()))


def _check_spades(typed: str, word: str, size: int) -> None:
    """An `s` is a spade to some players, and means suited to others."""
    if word == "ss":
        raise WildoddsError(
            f"{quote(typed)} could be a single-suited hand or two spades. For one suit with two or "
            f"more cards, write {'*' * size}ss. For spades, name them, as in AsKs."
        )
    if _seems_suited(word):
        ranks = word[:-1].upper()
        raise WildoddsError(
            f"The s in {quote(typed)} could be a spade or mean suited. For the spade, write "
            f"{ranks[-1]}s{ranks[:-1]}. For one suit with two or more cards, write {ranks}ss."
        )


def _check_suits(typed: str, size: int) -> None:
    """Refuses cards of which some have a stand-in for a suit, as in `KhKdQhJx`."""
    card, meant = _NO_SUIT.search(typed), _NO_SUIT.sub(r"\1", typed)
    if card and re.search(f"(?i){_CARD}", typed) and 0 < slots_in(meant) <= size:
        raise WildoddsError(
            f"In {quote(typed)}, {card[0]} is not a card, as {card[0][-1]} is no suit. Write c, d, "
            f"h or s, or for any suit the rank alone: {meant}."
        )
    if (slip := _RANK_FOR_SUIT.fullmatch(typed)) and slots_in(typed) == size + 1:
        raise WildoddsError(
            f"In {quote(typed)}, {slip[1]} is not a card. As two ranks it makes {size + 1} cards, "
            f"but hand_size is {size}."
        )


def part_named(typed: str, size: int) -> Part | None:
    """None if the word is nothing known. Syntax of other tools is refused by name."""
    word = typed.lower().replace("10", "t")
    if len(word) > _LONGEST_WORD:
        return None
    if pairs := _PAIRS.fullmatch(word):
        first = RANKS.index(pairs[1].upper())
        last = RANKS.index(pairs[4].upper()) if pairs[4] else ACE * (pairs[3] == "+")
        ranks = range(max(first, last), min(first, last) - 1, -1)
        return Listing(
            tuple((_pattern([RANKS[rank].lower()] * 2, pairs[2], size), False) for rank in ranks)
        )
    match = _PATTERN.fullmatch(word)
    is_plain = match and not re.search(rf"x{_RANK}|^{_RANK}{{2}}s$", word)
    if not is_plain or slots_in(word) > size:
        _check_suits(typed, size)
    if not (match and is_plain):
        for syntax, name in _UNREAD.items():
            if re.search(syntax, word):
                raise WildoddsError(f"{quote(typed)} cannot be read, as it has {name}.")
        return None
    slots = _SLOT.findall(match[1])
    if len(slots) > size:
        raise WildoddsError(
            f"{quote(typed)} has {len(slots)} cards, but hand_size is {size}. "
            "Set game or hand_size."
        )
    _check_spades(typed, word, size)
    return _pattern(slots, match[2], size)


def _percent(share: Fraction) -> str:
    return f"{Decimal(repr(float(100 * share))).normalize():f}%"


def _item(part: Part, size: int) -> str:
    is_several = type(part) is Listing and len(part.parts) != 1
    return f"({pattern_text(part, size)})" if is_several else pattern_text(part, size)


def pattern_text(part: Part, size: int) -> str:
    """Text that reads back as this part."""
    if isinstance(part, Weighed):
        return f"{_item(part.part, size)}:{part.weight!r}"
    if isinstance(part, Band):
        return "-".join(map(_percent, part.shares if part.shares[0] else part.shares[1:]))
    if isinstance(part, SingleSuited):
        return pattern_text(part.parts[0][0], size).removesuffix("ss") + "$ss"
    if isinstance(part, Listing):
        items = (f"{' !' if out else ','}{_item(one, size)}" for one, out in part.parts)
        return "".join(items)[1:]
    if len(part.cards) == size and part.suits is None:
        return "".join([NAMES[card] for card in reversed(part.cards)])
    slots = [(card // 4, NAMES[card]) for card in part.cards]
    slots += [(rank, RANKS[rank]) for rank in part.ranks]
    text = "".join(name for _, name in sorted(slots, reverse=True)) + "*" * (size - len(slots))
    if part.suits is None and _seems_suited(text):
        return text[-2:] + text[:-2]
    return text + ("" if part.suits is None else SUITINGS[part.suits])


def as_plain(part: Part) -> dict[str, Any]:
    """Plain values, so that a pickle names no class that may move.

    A top share's order goes with it, since sampling that again could take minutes.
    """
    found: dict[str, Any] = {"ranked": None}

    def plain(part: Part) -> tuple[Any, ...]:
        if isinstance(part, Pattern):
            return "pattern", part.ranks, part.cards, part.suits
        if isinstance(part, Weighed):
            return "weighed", part.weight, plain(part.part)
        if isinstance(part, SingleSuited):
            return "single-suited", plain(part.parts[0][0])
        if isinstance(part, Listing):
            return "list", [(plain(one), leaves_out) for one, leaves_out in part.parts]
        if not found["ranked"]:
            *deck, hands = cast(tuple[Any, ...], part.order.__reduce__()[1])
            found["ranked"] = (*deck, hands.decode("ascii"))  # bytes name a module in protocol 2
        return "band", part.start, part.end, *map(str, part.shares)

    found["part"] = plain(part)
    return found


def from_plain(stored: dict[str, Any], hand_size: int) -> Part:
    """Version 0.2.0 stored an order's hands as bytes, and a top share's ends as fractions."""
    if stored["ranked"]:
        size, deck, wild, hands = stored["ranked"]
        order = Order(size, deck, wild, hands.encode("ascii") if isinstance(hands, str) else hands)

    def part(plain: tuple[Any, ...]) -> Part:
        match plain:
            case "pattern", ranks, cards, suits:
                return Pattern(ranks, cards, suits)
            case "single-suited", ("pattern", ranks, cards, suits):
                return single_suited(Pattern(ranks, cards, suits), hand_size)
            case "weighed", weight, inner:
                return Weighed(weight, part(inner))
            case "band", start, end, least, most if least == Fraction(1, 100):
                # It would print as 1%-30%, which since that version has the top 1% too.
                top, left_out = ("band", 0, end, 0, most), ("band", 0, start, 0, least)
                return Listing(((part(top), False), (part(left_out), True)))
            case "band", start, end, least, most:
                return Band(order, start, end, (Fraction(least), Fraction(most)))
        return Listing(tuple((part(one), leaves_out) for one, leaves_out in plain[1]))

    return part(stored["part"])
