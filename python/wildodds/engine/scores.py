"""Scores of cards that the caller has: one hand, or an array of them."""

from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from wildodds.cards.notation import MOST_HELD, Cards, read_cards, take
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
