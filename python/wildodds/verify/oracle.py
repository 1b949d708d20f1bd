"""The rules of poker, written to be checked by eye. The engine is fuzzed against this.

A hand is worth the best of every choice of cards, with every rank that its wilds could stand
for. Nothing here is shared with the engine, and nothing is clever: it only caches.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from itertools import combinations_with_replacement as multisets
from typing import NamedTuple

from wildodds.cards.categories import CATEGORIES, ordered
from wildodds.cards.notation import ACE, BUG, JOKER, RANKS
from wildodds.game.compiling import dealing_of, shares_of
from wildodds.game.game import Game

LOW_ACE = -1
BY_GROUPS = {
    (): "high_card",
    (2,): "one_pair",
    (2, 2): "two_pair",
    (3,): "three_of_a_kind",
    (3, 2): "full_house",
    (4,): "four_of_a_kind",
    (5,): "five_of_a_kind",
}


class Value(NamedTuple):
    """Of two values in one game, the larger wins."""

    strength: tuple[int, ...]
    category: str | None
    ranks: str


NO_LOW = Value((-99,), None, "")


class Rules(NamedTuple):
    ranking: str
    order: tuple[str, ...]
    played: int
    ace_below: int
    double_ace_flush: bool
    natural_wins: bool


def _readings(ranks: list[int], flush: bool, rules: Rules) -> Iterator[tuple[str, list[int]]]:
    """Each category that cards with no wilds fit, with their ranks in the order that counts."""
    if rules.ranking == "ace-to-five":
        ranks = [LOW_ACE if rank == ACE else rank for rank in ranks]
    ranks, copies = sorted(ranks, reverse=True), Counter(ranks)
    groups = tuple(sorted((n for n in copies.values() if n > 1), reverse=True))
    yield BY_GROUPS[groups], sorted(ranks, key=copies.__getitem__, reverse=True)
    if len(ranks) < rules.played or rules.ranking == "ace-to-five":
        return
    if flush:
        yield "flush", ranks
    bottom = list(range(rules.ace_below + rules.played - 2, rules.ace_below - 1, -1))
    if ranks == [ACE, *bottom] and rules.ranking == "high":
        ranks = [*bottom, LOW_ACE]
    elif groups or ranks[0] - ranks[-1] != rules.played - 1 or ranks[-1] < rules.ace_below:
        return
    yield "straight", ranks
    if flush:
        yield "straight_flush", ranks


@lru_cache(maxsize=1 << 18)
def _best(naturals: tuple[int, ...], one_suit: bool, wilds: int, bugs: int, rules: Rules) -> Value:
    """The best that these very cards can be, over all that their wilds and bugs can stand for."""
    sign = 1 if rules.ranking == "high" else -1
    values = []
    for as_wilds, as_bugs in product(multisets(range(13), wilds), multisets(range(13), bugs)):
        stand_ins = as_wilds + as_bugs
        ranks = [*naturals, *stand_ins]
        copied = any(ranks.count(rank) > 1 for rank in stand_ins)
        # A stand-in has any suit: a high hand takes the flush if it may, and a low avoids it.
        flush = one_suit and (
            not stand_ins or (sign > 0 and (rules.double_ace_flush or not copied))
        )
        fits = list(_readings(ranks, flush, rules))
        if any(rank != ACE for rank in as_bugs):
            fits = [fit for fit in fits if sign > 0 and ("straight" in fit[0] or "flush" in fit[0])]
        if fits:
            category, played = max(fits, key=lambda fit: rules.order.index(fit[0]))
            height = [rules.order.index(category), *played, *[-2] * (5 - len(played))]
            tie_break = -len(stand_ins) if rules.natural_wins else 0
            strength = (*(sign * number for number in height), tie_break)
            values.append(Value(strength, category, "".join(RANKS[rank] for rank in played)))
    return max(values)


def value(game: Game, own: Sequence[int], board: Sequence[int] = (), share: int = 0) -> Value:
    """The best hand from cards whose wilds are all written as jokers. Half 1 is the low half."""
    half = share
    rules = Rules(
        ranking="ace-to-five" if half else game.ranking.removesuffix("-low"),
        order=CATEGORIES if half else ordered(game.order),
        played=game.cards_played,
        ace_below=RANKS.index(game.ace_below),
        double_ace_flush=shares_of(game)[0].double_ace_flush,
        natural_wins=game.natural_wins,
    )
    if game.use_hole:
        from_own = combinations(own, min(game.use_hole, len(own)))
        from_board = combinations(board, min(rules.played - game.use_hole, len(board)))
        choices = {mine + shared for mine, shared in product(from_own, from_board)}
    else:
        cards = sorted([*own, *board])
        choices = set(combinations(cards, min(rules.played, len(cards))))
    values = []
    for choice in choices:
        naturals = [card for card in choice if card < JOKER]
        ranks = tuple(sorted(card // 4 for card in naturals))
        one_suit = len({card % 4 for card in naturals}) <= 1
        values.append(_best(ranks, one_suit, choice.count(JOKER), choice.count(BUG), rules))
    best = max(values)
    if half and not (
        best.category == "high_card" and len(best.ranks) == 5 and best.ranks[0] in "5678"
    ):
        return NO_LOW
    return best


def showdown(
    game: Game, hands: Sequence[Sequence[int]], board: Sequence[int] = (), pool: Sequence[int] = ()
) -> list[list[Value]]:
    """Each seat's value for each half of the pot. `pool` is the rest of the deck, from the top."""

    def rank(card: int) -> str | None:
        return RANKS[card // 4] if card < JOKER else None

    shown = [
        (seat, rank(hand[place]))
        for place in dealing_of(game).face_up
        for seat, hand in enumerate(hands)
        if place < len(hand)
    ]
    held = [list(hand) for hand in hands]
    earners = [seat for seat, up in shown if up and up == game.extra_card]
    for seat, extra in zip(earners, pool, strict=False):
        held[seat].append(extra)

    wild_ranks: set[str | None] = set()
    leaders = [turn for turn, (_, up) in enumerate(shown) if up and up == game.follow]
    if leaders and leaders[-1] + 1 < len(shown):
        wild_ranks.add(shown[leaders[-1] + 1][1])
    if game.wild_board and game.wild_board <= len(board):
        wild_ranks.add(rank(board[game.wild_board - 1]))

    def played(cards: Sequence[int], ranks: set[str | None]) -> list[int]:
        return [
            JOKER if c != BUG and (c in dealing_of(game).wild or rank(c) in ranks) else c
            for c in cards
        ]

    values = []
    for own in held:
        candidates = [
            card
            for place, card in enumerate(played(own, wild_ranks))
            if game.wild_lowest == "hand"
            or (game.wild_lowest and place not in dealing_of(game).face_up)
        ]
        ranks = wild_ranks | {rank(min(candidates, default=JOKER))}
        halves = range(2 if game.ranking == "high-low" else 1)
        values.append([value(game, played(own, ranks), played(board, ranks), h) for h in halves])
    return values


def deck(game: Game) -> list[int]:
    return [card for card, copies in enumerate(dealing_of(game).deck) for _ in range(copies)]


def is_wild(game: Game, card: int) -> bool:
    return card in dealing_of(game).wild


def order(game: Game) -> tuple[str, ...]:
    return ordered(game.order)
