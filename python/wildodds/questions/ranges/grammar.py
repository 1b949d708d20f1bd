"""Ranges of two-card hands, as PokerStove and Equilab users type them."""

import re
from collections.abc import Iterator
from itertools import groupby

from wildodds.cards.notation import RANKS, cards_in, read_word
from wildodds.errors import WildoddsError, note, quote
from wildodds.game.compiling import dealing_of
from wildodds.game.game import Game
from wildodds.questions.ranges.combos import EVERY_COMBO, Combo, ways
from wildodds.questions.ranges.top_hands import top_share
from wildodds.text.quantities import read_chance
from wildodds.text.values import tidy

ANY_HAND = ("random", "any", "*", "xx")
_CLASS = "([2-9tjqka])([2-9tjqka])([so]?)"
_PART = re.compile(rf"{_CLASS}(?:(\+)|-{_CLASS})?")


def _ranks(first: str, second: str) -> tuple[int, int]:
    low, high = sorted(RANKS.index(letter.upper()) for letter in (first, second))
    return high, low


def _rank_pairs(match: re.Match[str]) -> list[tuple[int, int]]:
    """Empty where the part makes no sense, as with `AAs` or `AKs-52o`."""
    high, low = _ranks(match[1], match[2])
    if high == low and match[3]:
        return []
    if match[4]:
        return (
            [(rank, rank) for rank in range(high, 13)]
            if high == low
            else [(high, k) for k in range(low, high)]
        )
    if not match[5]:
        return [(high, low)]
    end_high, end_low = _ranks(match[5], match[6])
    lows = range(min(low, end_low), max(low, end_low) + 1)
    if match[3] == match[7] and high - low == end_high - end_low:
        return [(rank + high - low, rank) for rank in lows]
    if match[3] == match[7] and high == end_high and high not in lows:
        return [(high, rank) for rank in lows]
    return []


def _combos(part: str, game: Game) -> list[Combo]:
    cards = read_word(part)
    if cards and len(cards) == 2 and cards[0] is not None and cards[1] is not None:
        return [(min(cards[0], cards[1]), max(cards[0], cards[1]))]
    if part.lower() in ANY_HAND:
        return EVERY_COMBO
    if re.fullmatch(r"[\d.]+%", part):
        return top_share(game, read_chance("A top share of hands", part))
    match = _PART.fullmatch(part.lower().replace("10", "t"))
    return [
        (4 * low + a, 4 * high + b)
        for high, low in (_rank_pairs(match) if match else [])
        for a in range(4)
        for b in range(4)
        if match and match[3] != ("o" if a == b else "s") and (high > low or a <= b)
    ]


def _is_one_card(text: str) -> bool:
    return len(read_word(text) or ()) == 1


def _parts(text: str) -> Iterator[str]:
    """Commas and spaces separate parts, except between single cards."""
    text = re.sub(r"[\[\]()'\"]", " ", tidy(text))
    text = re.sub(r" ?([-:]) ?| ([+%])", r"\1\2", " ".join(text.split()))
    pieces = [piece.strip() for piece in re.split("[,;]", text) if piece.strip()]
    for single, run in groupby(pieces, _is_one_card):
        for piece in [" ".join(run)] if single else run:
            words = piece.split()
            if all(read_word(word.partition(":")[0]) for word in words):
                yield "".join(words)
            else:
                yield from words


def is_range(text: str) -> bool:
    """Whether this is more than a list of cards."""
    if (cards := cards_in(text)) is not None and len(cards) <= 2:
        return False
    parts = list(_parts(text))
    return len(parts) > 1 or any(read_word(part) is None for part in parts)


def read_range(text: str, game: Game) -> dict[Combo, float]:
    """Each combination that the game's deck can deal, with its weight. The last listing counts.

    >>> len(read_range("QQ+, AKs, A5s-A2s:0.5", Game()))
    38
    """
    weights: dict[Combo, float] = {}
    absent = []
    for part in _parts(text):
        name, colon, weight = part.partition(":")
        combos = _combos(name, game)
        if not combos:
            raise WildoddsError(
                f"Cannot read {quote(part)} as cards or as part of a range. Parts look like AhKh, "
                "QQ+, AQo+, JJ-99, A5s-A2s, T9s-65s, QQ:0.5 or 15%."
            )
        combos = [combo for combo in combos if ways(combo, dealing_of(game).deck)]
        absent += [] if combos else [part]
        share = float(read_chance(f"The weight in {quote(part)}", weight)) if colon else 1.0
        weights |= dict.fromkeys(combos, share)
    if not any(weights.values()):
        raise WildoddsError(f"The range {quote(text)} has no hand that this game can deal.")
    if absent:
        note(f"This game's deck cannot deal {quote(', '.join(absent))}, so the range goes without.")
    return {combo: weight for combo, weight in weights.items() if weight}
