"""The value of cards in hand: `evaluate`, and which cards play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import TYPE_CHECKING, TypeAlias

from wildodds.cards.categories import CATEGORIES, hand_words
from wildodds.cards.notation import (
    ACE,
    BUG,
    NAMES,
    RANKS,
    SUITS,
    Cards,
    names,
    read_cards,
)
from wildodds.engine.scores import Half, _check, own_and_board
from wildodds.game import cells
from wildodds.game.game import PLAIN, Game, game_or

if TYPE_CHECKING:
    pass


@dataclass(frozen=True, order=True, kw_only=True)
class Hand:
    """A hand as it plays. Hands of one game are ordered and hashable: `a > b` means a beats b.

    `cards` are those that play, leading ranks first, and `stands_for` says what each plays as: a
    wild has a suit there only in a flush. No low has no `category`, and a `score` of 0.
    """

    score: int
    category: str | None = field(compare=False)
    ranks: str = field(compare=False)
    cards: tuple[str, ...] = field(compare=False)
    stands_for: tuple[str, ...] = field(compare=False)
    text: str = field(compare=False)

    def __str__(self) -> str:
        return f"{self.text} ({self._played()})" if self.cards else self.text

    def _played(self) -> str:
        pairs = zip(self.cards, self.stands_for, strict=True)
        return " ".join(card if card == role else f"{card}={role}" for card, role in pairs)


_Held: TypeAlias = tuple[bool, int]
"""Whether a card is a wild or a bug, and its number."""


def _choices(
    game: Game, held: list[_Held], own: int, ranks: list[int]
) -> Iterator[Sequence[_Held]]:
    def useful(cards: list[_Held]) -> list[_Held]:
        return [(wild, card) for wild, card in cards if wild or card // 4 in ranks]

    if not game.use_hole:
        return combinations(useful(held), len(ranks))
    kept = min(own, game.use_hole)
    parts = (
        combinations(useful(held[:own]), kept),
        combinations(useful(held[own:]), len(ranks) - kept),
    )
    return (mine + shared for mine, shared in product(*parts))


def _fits(game: Game, half: int, category: str, ranks: list[int], choice: Sequence[_Held]) -> bool:
    """Whether these cards can be the hand that the engine found."""
    naturals = [card for wild, card in choice if not wild]
    missing = list(ranks)
    for card in naturals:
        if card // 4 not in missing:
            return False
        missing.remove(card // 4)
    one_suit = len({card % 4 for card in naturals}) <= 1
    if "flush" in category:
        return one_suit and (game._copies_in_flush or all(ranks.count(r) == 1 for r in missing))
    if game.ranking == "deuce-to-seven" and one_suit and len(naturals) == 5:
        return CATEGORIES.index(category) > CATEGORIES.index("flush")
    bugs = sum(card == BUG for _, card in choice)
    return bugs <= missing.count(ACE) or (category == "straight" and not cells.is_low(game, half))


def _hand(game: Game, half: int, score: int, held: list[_Held], own: int) -> Hand:
    reading = game._plan.read(score, half)
    if reading is None:
        return Hand(score=0, category=None, ranks="", cards=(), stands_for=(), text="no low")
    category, ranks = CATEGORIES[reading[0]], reading[1]
    fitting = (c for c in _choices(game, held, own, ranks) if _fits(game, half, category, ranks, c))
    choice = min(fitting, key=lambda choice: sum(wild for wild, _ in choice))
    naturals = [card for wild, card in choice if not wild]
    wilds = sorted(card for wild, card in choice if wild)
    suit = SUITS[naturals[0] % 4 if naturals else 3] if "flush" in category else ""
    cards, roles = [], []
    for rank in ranks:
        natural = next((card for card in naturals if card // 4 == rank), None)
        if natural is None:
            cards.append(wilds.pop(-1 if rank == ACE else 0))  # bugs sort last, and are aces
        else:
            naturals.remove(natural)
            cards.append(natural)
        roles.append(RANKS[rank] + suit if natural is None else NAMES[natural])
    letters = "".join(RANKS[rank] for rank in ranks)
    low = category == "high_card" and cells.is_low(game, half)
    text = f"{'-'.join(letters)} low" if low else hand_words(category, letters)
    return Hand(
        score=score,
        category=category,
        ranks=letters,
        cards=names(cards),
        stands_for=tuple(roles),
        text=text,
    )


def show(game: Game, hands: list[list[int]], board: list[int], backend: str) -> list[list[Hand]]:
    """For each seat at one table, its hand for each half of the pot."""
    _check(game, hands, board)
    shown = []
    for own, (scores, wild) in zip(
        hands, game._plan.showdown(hands, board, [], backend), strict=True
    ):
        held = [
            (is_wild or card == BUG, card) for is_wild, card in zip(wild, own + board, strict=True)
        ]
        shown.append(
            [_hand(game, half, score, held, len(own)) for half, score in enumerate(scores)]
        )
    return shown


def evaluate(
    cards: Cards, game: Game | None = None, *, board: Cards = (), half: Half = None
) -> Hand:
    """The best hand in 1 to 20 cards. `half="low"` asks for the low half of a high-low game.

    In a game with a board, give it as `board`, or after the player's own cards.

    >>> print(evaluate("Ah Kh 5c 5d Qh", Game(wild=5)))
    a royal flush (Ah Kh Qh 5c=Jh 5d=Th)
    """
    game = game_or(game, PLAIN)
    own, shared = read_cards(cards), read_cards(board)
    if not shared:
        own, shared = own_and_board(game, own)
    return show(game, [own], shared, "auto")[0][cells.read_half(game, half)]
