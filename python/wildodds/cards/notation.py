"""Cards as numbers, as people type them, and as words.

A card is `4 * rank + suit`, with the two as rank 0 and suits in the order `cdhs`.
"""

import re
from collections.abc import Iterable, Mapping
from typing import SupportsIndex, TypeAlias

from wildodds.errors import NotACard, WildoddsError, quote
from wildodds.limits import MOST_CARDS
from wildodds.text.values import tidy, whole_number

RANKS = "23456789TJQKA"
ACE_FIRST = RANKS[::-1]
SUITS = "cdhs"
ACE = 12
JOKER = 52
BUG = 53
KINDS = 54

RANK_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
NAMES = (*(rank + suit for rank in RANKS for suit in SUITS), "Joker", "Bug")

Cards: TypeAlias = str | Iterable[str | SupportsIndex]

_NUMBERS = {name.lower(): card for card, name in enumerate(NAMES)}
_CARD = re.compile(r"(?:10|[2-9tjqka])[cdhs]|joker|bug|\?")
_GAPS = re.compile(r"[\s,;\[\]()'\"]+")


def plural(rank: int) -> str:
    return "sixes" if RANK_WORDS[rank] == "six" else RANK_WORDS[rank] + "s"


def names(cards: Iterable[int]) -> tuple[str, ...]:
    return tuple(NAMES[card] for card in cards)


def read_word(word: str) -> list[int | None] | None:
    """The cards of a tidy word such as `AsKd`, or None if it is anything else."""
    found = _CARD.findall(word.lower())
    if sum(map(len, found)) != len(word):
        return None
    return [_NUMBERS.get(name.replace("10", "t")) for name in found]


def _read_text(text: str) -> list[int | None]:
    cards: list[int | None] = []
    for word in _GAPS.split(tidy(text)):
        found = read_word(word)
        if found is None:
            raise NotACard(
                f"{quote(word)} is not a card. Write a rank (2-9, T or 10, J, Q, K, A) and a "
                "suit (c, d, h, s), as in As or 10h, or Joker or Bug."
            )
        cards += found
    return cards


def read_places(cards: Cards) -> list[int | None]:
    """Cards in order, with None for each face-down `?`.

    >>> read_places("2c, ? 10♠")
    [0, None, 35]
    """
    if isinstance(cards, str):
        cards = [cards]
    elif isinstance(cards, bytes | Mapping) or not isinstance(cards, Iterable):
        raise TypeError(f"Cards are text or a list of card numbers, not {quote(cards)}.")
    places: list[int | None] = []
    for count, card in enumerate(cards):
        if isinstance(card, str):
            places += _read_text(card)
        else:
            places.append(whole_number("A card number", card, 0, BUG))
        if max(count, len(places)) > MOST_CARDS:
            raise WildoddsError(f"That is more than {MOST_CARDS} cards, the most a deck holds.")
    return places


def read_cards(cards: Cards) -> list[int]:
    """Cards that must all be face up."""
    places = read_places(cards)
    if None in places:
        raise WildoddsError("A face-down card (?) cannot be used here. Name it or leave it out.")
    return [card for card in places if card is not None]


def take(deck: Iterable[int], cards: Iterable[int | None]) -> list[int]:
    """What is left of a deck, as copies of each card, once `cards` are out of it."""
    copies = list(deck)
    left = copies.copy()
    for card in cards:
        if card is None:
            continue
        left[card] -= 1
        if left[card] >= 0:
            continue
        name = NAMES[card]
        if copies[card]:
            fix = f"{name.lower()}s" if card >= JOKER else "decks"
            raise WildoddsError(
                f"{name} appears more often than the deck holds it ({copies[card]}). "
                f"Check the cards, or play with more {fix}."
            )
        fix = f"Set {name.lower()}s to play with one." if card >= JOKER else "Check the cards."
        raise WildoddsError(f"This game's deck has no {name}. {fix}")
    return left
