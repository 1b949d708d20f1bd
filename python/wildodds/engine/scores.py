"""Scores of cards that the caller has: one hand, or an array of them."""

from typing import TYPE_CHECKING, Any, TypeAlias

from wildodds._core import prepare_score
from wildodds._core import score as _score
from wildodds.cards.notation import Cards, read_cards, take
from wildodds.engine.records import Shown
from wildodds.engine.running import Run
from wildodds.engine.spot import plan_of
from wildodds.errors import WildoddsError, note, quote
from wildodds.game.compiling import dealing_of, shares_of
from wildodds.game.game import PLAIN, Game, GameLike, game_or
from wildodds.game.rules import Share
from wildodds.limits import MOST_HELD
from wildodds.text.values import one_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Half: TypeAlias = str | None
"""A share of the pot, by its name in `pots`: "high", "low", "board 2"."""
CELL_SHIFT = 24
"""The top byte of a score is its cell."""


def _check_shared(game: Game, cards: int) -> None:
    dealing = dealing_of(game)
    if dealing.divides_board and cards > dealing.shared:
        raise WildoddsError(
            f"There are {cards} shared cards, but this game deals {dealing.shared}."
        )


def _note_uneven_boards(game: Game, cards: int) -> None:
    """Two flops in a row look like one whole board and a card of the next."""
    if game.board_size < cards < dealing_of(game).shared:
        note(
            f"Of the {cards} cards after the hand, board 1 took the first {game.board_size}. "
            "To share them out otherwise, give evaluate or rank a board with / in it."
        )


def _check(game: Game, hands: list[list[int]], board: list[int]) -> None:
    shared = min(len(board), game.board_size) if game.boards > 1 else len(board)
    for hand in hands:
        if not hand or len(hand) + shared > MOST_HELD:
            counted = f"{len(hand) + shared} with the board" if hand and board else len(hand)
            raise WildoddsError(f"A hand holds 1 to {MOST_HELD} cards, not {counted}.")
    _check_shared(game, len(board))
    take(dealing_of(game).deck, [*board, *(card for hand in hands for card in hand)])


def own_and_board(game: Game, cards: list[int]) -> tuple[list[int], list[int]]:
    """Cards given with no board of their own: in a game with one, it follows the player's."""
    own = game.hand_size if game.board_size else len(cards)
    if game.boards > 1:
        _note_uneven_boards(game, len(cards) - own)
    return cards[:own], cards[own:]


def read_half(game: Game, half: str | None) -> Share:
    """The share that the public functions' `half` names."""
    shares = shares_of(game)
    if half is None:
        return shares[0]
    name = one_of("half", half, ("high", "low", *(share.name for share in shares)))
    for share in shares:
        if name in (share.name, share.ranking.word) or (
            name == "low" and share.is_low and not shares[1:]
        ):
            return share
    raise WildoddsError(f"A game with ranking {game.ranking} has no {half} half.")


def shown(
    game: Game, hands: list[list[int]], board: list[int], backend: str
) -> list[list[Shown | None]]:
    """For each seat at one table, its hand for each share of the pot, if it qualifies."""
    _check(game, hands, board)
    return plan_of(game).show(hands, board, backend)


def _score_slowly(cards: Cards, game: GameLike, half: Half) -> int:
    """What the engine's `score` falls back on: cards as people type them, and every error."""
    game = game_or(game, PLAIN)
    own, board = own_and_board(game, read_cards(cards))
    _check(game, [own], board)
    return plan_of(game).scores([own], board, [], "auto")[0][read_half(game, half).number]


prepare_score(plan_of(PLAIN), _score_slowly)
if TYPE_CHECKING:

    def score(cards: Cards, game: GameLike = None, *, half: Half = None) -> int: ...

else:
    score = _score
score.__module__ = __name__  # so that a process that unpickles it prepares it too


def _card_numbers(game: Game, hands: "ArrayLike") -> "NDArray[Any]":
    import numpy as np

    if np.ma.is_masked(hands):
        raise WildoddsError("hands has masked cards. Fill them in, or drop their rows.")
    try:
        array = np.asarray(hands)
    except ValueError:
        raise WildoddsError("hands must have the same number of cards in every row.") from None
    if array.ndim != 2:
        raise WildoddsError(f"hands must have the shape (hands, cards), not {array.shape}.")
    _check_shared(game, array.shape[1] - game.hand_size)
    _note_uneven_boards(game, array.shape[1] - game.hand_size)
    if not array.shape[1] or (array.shape[1] > MOST_HELD and game.boards == 1):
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
    game: GameLike = None,
    *,
    half: Half = None,
    threads: int | None = None,
    backend: str = "auto",
) -> "NDArray[np.uint32]":
    """The `score` of each row of an (n, k) array of card numbers, of any integer type and layout.

    >>> evaluate_many([[48, 49, 0], [44, 45, 46]]).argmax().item()
    1
    """
    game = game_or(game, PLAIN)
    array = _card_numbers(game, hands)
    try:
        found = plan_of(game).score_many(
            array, read_half(game, half).number, Run.read({"threads": threads, "backend": backend})
        )
    except MemoryError:
        raise WildoddsError(f"There is no memory for {quote(len(array))} scores.") from None
    if (bad := found.bad_row) is not None:
        try:
            take(dealing_of(game).deck, read_cards(array[bad].tolist()))
        except WildoddsError as error:
            raise WildoddsError(f"Row {bad} of hands: {error}") from None
        raise WildoddsError(f"Row {bad} of hands changed while it was being read.")
    return found.scores
