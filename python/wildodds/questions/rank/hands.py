"""The value of cards in hand: `evaluate`, `score` and `evaluate_many`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from wildodds.cards.categories import CATEGORIES, hand_words
from wildodds.cards.notation import (
    ACE,
    BUG,
    MOST_HELD,
    NAMES,
    RANKS,
    SUITS,
    Cards,
    names,
    read_cards,
    take,
)
from wildodds.engine.running import how_to_run
from wildodds.errors import WildoddsError, quote
from wildodds.game import cells
from wildodds.game.game import PLAIN, Game, game_or

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Half: TypeAlias = Literal["high", "low"] | None

CELL_SHIFT = 24
"""The top byte of a score is its cell."""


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


def _check(game: Game, hands: list[list[int]], board: list[int]) -> None:
    for hand in hands:
        if not hand or len(hand) + len(board) > MOST_HELD:
            counted = f"{len(hand) + len(board)} with the board" if hand and board else len(hand)
            raise WildoddsError(f"A hand holds 1 to {MOST_HELD} cards, not {counted}.")
    take(game._deck, [*board, *(card for hand in hands for card in hand)])


def own_and_board(game: Game, cards: list[int]) -> tuple[list[int], list[int]]:
    """Cards given with no board of their own: in a game with one, it follows the player's."""
    own = game.hand_size if game.board_size else len(cards)
    return cards[:own], cards[own:]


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


def score_slowly(cards: Cards, game: Game | None, half: Half) -> int:
    """What the engine's `score` falls back on: cards as people type them, and every error."""
    game = game_or(game, PLAIN)
    own, board = own_and_board(game, read_cards(cards))
    _check(game, [own], board)
    return game._plan.showdown([own], board, [], "auto")[0][0][cells.read_half(game, half)]


def _card_numbers(hands: "ArrayLike") -> "NDArray[Any]":
    import numpy as np

    if np.ma.is_masked(hands):
        raise WildoddsError("hands has masked cards. Fill them in, or drop their rows.")
    try:
        array = np.asarray(hands)
    except ValueError:
        raise WildoddsError("hands must have the same number of cards in every row.") from None
    if array.ndim != 2:
        raise WildoddsError(f"hands must have the shape (hands, cards), not {array.shape}.")
    if not 1 <= array.shape[1] <= MOST_HELD:
        raise WildoddsError(f"A hand holds 1 to {MOST_HELD} cards, not {array.shape[1]}.")
    if array.dtype.kind not in "iu":
        raise WildoddsError(
            f"hands must hold integer card numbers from 0 to 53, not {array.dtype}."
        )
    if array.dtype.isnative and array.flags.aligned:
        return array
    return array.astype(array.dtype.newbyteorder("="))


def evaluate_many(
    hands: "ArrayLike",
    game: Game | None = None,
    *,
    half: Half = None,
    threads: int | None = None,
    backend: str = "auto",
) -> "NDArray[np.uint32]":
    """The `score` of each row of an (n, k) array of card numbers, of any integer type and layout.

    >>> evaluate_many([[48, 49, 0], [44, 45, 46]]).argmax().item()
    1
    """
    game, array = game_or(game, PLAIN), _card_numbers(hands)
    try:
        scores, bad = game._plan.score_many(
            array, cells.read_half(game, half), how_to_run(threads, backend)
        )
    except MemoryError:
        raise WildoddsError(f"There is no memory for {quote(len(array))} scores.") from None
    if bad is not None:
        try:
            take(game._deck, read_cards(array[bad].tolist()))
        except WildoddsError as error:
            raise WildoddsError(f"Row {bad} of hands: {error}") from None
        raise WildoddsError(f"Row {bad} of hands changed while it was being read.")
    return scores
