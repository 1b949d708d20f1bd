"""Reading the spots of `equity_many`: what differs by row, and what all have in common."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wildodds.cards.notation import Cards, cards_in, read_cards
from wildodds.engine.boards import read_board
from wildodds.engine.known_cards import check_deal, read_seat
from wildodds.engine.rows import (
    UNKNOWN,
    CardRows,
    as_array,
    as_lists,
    empty,
    lists_hands,
    read_apart,
    read_rows,
)
from wildodds.engine.running import Run
from wildodds.engine.spot import Deal
from wildodds.errors import WildoddsError, note, quote
from wildodds.game.compiling import dealing_of
from wildodds.game.game import Game, with_players
from wildodds.limits import LONGEST_TEXT, MOST_SEATS
from wildodds.questions.equity.table import Seated, read_seated
from wildodds.questions.ranges.range import RangeLike
from wildodds.questions.ranges.reading import HANDS
from wildodds.text.words import counted

Opponents: TypeAlias = RangeLike | Iterable[RangeLike] | CardRows


class _Columns(NamedTuple):
    """Cards for the places of a deal from `start` on. One dimension stands for every row."""

    name: str
    start: int
    cards: NDArray[np.uint8]


def _split(name: str, cards: NDArray[np.uint8], start: int, size: int) -> list[_Columns]:
    """A column of each seat or board of `size` places, from rows that have them whole or apart."""
    if cards.ndim > 3:
        raise WildoddsError(f"{name} has too many dimensions: its shape is {cards.shape}.")
    if cards.ndim < 3:
        return [_Columns(name, start, cards)]
    if cards.shape[2] > size:
        raise WildoddsError(
            f"Each of {name} has {cards.shape[2]} cards, but this game deals {size}."
        )
    return [_Columns(name, start + at * size, cards[:, at]) for at in range(cards.shape[1])]


def _check_width(name: str, cards: NDArray[np.uint8], most: int, rule: str) -> None:
    if cards.ndim < 3 and cards.shape[-1] > most:
        longer = (np.atleast_2d(cards)[:, most:] != UNKNOWN).any(axis=1)
        row = int(longer.argmax()) if longer.size else 0
        where = f"Row {row} of {name}" if cards.ndim == 2 else name
        raise WildoddsError(f"{where} has more than {counted(most, 'card')}, {rule}")


def _read_hands(game: Game, hands: CardRows) -> _Columns:
    cards = read_rows("hands", "" if hands is None else hands)
    if cards.ndim > 2:
        raise WildoddsError(f"hands must have the shape (spots, cards), not {cards.shape}.")
    is_list = hands is not None and not isinstance(hands, str)
    if cards.ndim < 2 and is_list and (game.hand_size == 1 or not cards.size):
        cards = cards.reshape(-1, 1)
    fix = "Give shared cards as boards and other hands as against, or set game."
    _check_width("hands", cards, game.hand_size, f"which is hand_size. {fix}")
    return _Columns("hands", 0, cards)


def _read_boards(game: Game, boards: CardRows | None) -> list[_Columns]:
    shared = dealing_of(game).shared
    if game.boards == 1:
        cards = read_rows("boards", boards)
    else:
        cards = read_rows("boards", boards, partial(read_board, game))
        if cards.ndim < 3 and 0 < cards.shape[-1] < shared:
            raise WildoddsError(
                f"It is not clear which of the {game.boards} boards these {cards.shape[-1]} cards "
                f"are on. Give boards the shape (spots, {game.boards}, cards)."
            )
    if cards.ndim == 3 and cards.shape[1] > game.boards:
        raise WildoddsError(
            f"boards has {cards.shape[1]} a row, but this game deals {game.boards}."
        )
    if not shared and (cards != UNKNOWN).any():
        raise WildoddsError("This game has no board. Leave out boards, or set game.")
    _check_width("boards", cards, shared, "which is all that this game shares. Set game.")
    return _split("boards", cards, 0, game.board_size)


def _is_hand(item: Any, size: int) -> bool:
    """Whether an item of `against` is cards, and not a range."""
    if isinstance(item, str):
        cards = cards_in(item) if len(item) <= LONGEST_TEXT else None
        return cards is not None and ("," not in item or len(cards) <= size)
    return not isinstance(item, Mapping) and (not hasattr(item, "__len__") or len(item) != HANDS)


def _opponents(against: Any, rows: int, most: int, size: int) -> tuple[list[Any], Any]:
    """Those who are the same in every spot, or else the hands that differ by row."""
    if isinstance(against, np.ndarray) and not against.ndim:
        against = against.item()
    if against is None or isinstance(against, str | Mapping) or not isinstance(against, Iterable):
        return ["random" if against is None else against], None
    if getattr(against, "ndim", 1) > 1:
        return [], against
    items = list(against)
    if not items:
        return ([], np.empty((0, 1), np.uint8)) if rows == 0 else (["random"], None)
    if items[0] is not None and not isinstance(items[0], Iterable):
        return [against if hasattr(against, "__len__") else items], None  # cards, or weights
    are_hands = [_is_hand(item, size) for item in items[: most + 1]]
    if len(items) > most or all(are_hands):
        if not any(are_hands):
            raise WildoddsError(
                f"against has {len(items):,} ranges. Each is another opponent in every spot, and "
                f"this game seats {most} at most. For a range to each row, make a call for each."
            )
        is_text = all(isinstance(item, str) for item in items)
        if len(items) == 1 and isinstance(items[0], str) and len(cards_in(items[0]) or ()) > size:
            note(f"{quote(items[0])} is read as several opponents. For a range, use commas.")
        if len(items) in (rows, 1) or len(items) > most or not is_text:
            return [], items
        if read_rows("against", items).ndim == 1:
            return [items], None
        note(f"against has no hand for each row, so all {len(items)} of them play in every spot.")
    return items, None


def _count_rows(columns: Iterable[_Columns]) -> int:
    """-1 if each stands for every row."""
    sizes = {one.name: len(one.cards) for one in columns if one.cards.ndim == 2}
    if len({*sizes.values()}) > 1:
        each = ", ".join(f"{name} has {size:,}" for name, size in sizes.items())
        fix = " Join several opponents' arrays with numpy.hstack." if "against" in sizes else ""
        raise WildoddsError(f"There must be one row for each spot, but {each}.{fix}")
    return max(sizes.values(), default=-1)


class Spots(NamedTuple):
    """The deal and the table that the rows have in common, and the rest as a row for each spot."""

    deal: Deal
    table: list[Seated]
    cards: NDArray[np.uint8]
    places: NDArray[np.intp]
    """Where each column goes, counted as in `deal`."""


def _read_by_row(against: Any) -> NDArray[np.uint8]:
    """Where a row lists hands, each is a seat's, however few of its cards are known."""
    if not isinstance(against, list):
        against = as_array("against", against)
        if against.ndim != 2 or against.dtype.kind in "iuf" or not against.size:
            return read_rows("against", against)
        against = as_lists(against)
    return (read_apart if any(map(lists_hands, against)) else read_rows)("against", against)


def _check_seats(game: Game, cards: NDArray[np.uint8]) -> None:
    """A row with fewer hands than the rest must not get an opponent that nobody asked for."""
    seats = cards.shape[1] // game.hand_size
    if seats >= max(game.players, 2):
        is_seated = (cards[:, -game.hand_size :] != UNKNOWN).any(axis=1)
        if is_seated.any() and not is_seated.all():
            raise WildoddsError(
                f"Row {is_seated.argmin()} of against has fewer hands than row "
                f"{is_seated.argmax()}, but all spots have the same seats. To fill them with "
                f"random hands, give players={seats + 1}."
            )


def _read_against(game: Game, against: Any, rows: int) -> tuple[list[Any], list[_Columns], int]:
    """The opponents of every spot, or else those by row; and how many they are."""
    size, most = game.hand_size, min(dealing_of(game).most_seats, MOST_SEATS) - 1
    common, by_row = _opponents(against, rows, most, size)
    if by_row is None:
        return common, [], len(common)
    cards = _read_by_row(by_row)
    is_common = cards.ndim in (2, 3) and len(cards) == 1
    cards = cards[0] if is_common and cards.ndim == 2 else cards
    columns = _split("against", cards, size, size)
    if cards.ndim == 3:
        if is_common:
            columns = [one._replace(cards=one.cards[0]) for one in columns]
        return [], columns, cards.shape[1]
    if cards.shape[-1] % size:
        _check_width("against", cards, size, f"but no whole number of hands of {size}.")
    if cards.ndim == 2:
        _check_seats(game, cards)
    return [], columns, max(cards.shape[-1] // size, 1)


def read_spots(
    game: Game,
    given: tuple[CardRows, CardRows | None, Opponents],
    dead: Cards | None,
    top_against: int,
    run: Run,
) -> Spots:
    """`given` is the hands, the boards and the opponents. The game gets any seats that it lacks."""
    mine, shared = _read_hands(game, given[0]), _read_boards(game, given[1])
    common, theirs, opponents = _read_against(game, given[2], _count_rows([mine, *shared]))
    game = with_players(game, max(1 + opponents, game.players))
    anyone = Seated(read_seat(game, ()), "random")
    table = [anyone, *(read_seated(game, one, top_against, run) for one in common)]
    table += [anyone] * (game.players - len(table))
    board: list[int | None] = [None] * dealing_of(game).shared
    if shared and shared[0].cards.ndim == 1:
        for place, card in enumerate(shared.pop().cards.tolist()):
            board[place] = None if card == UNKNOWN else card
    deal = Deal(game, tuple(one.seat for one in table), tuple(board), tuple(read_cards(dead)))
    check_deal(deal)
    own = game.players * game.hand_size
    columns = [mine, *theirs, *(one._replace(start=own + one.start) for one in shared)]
    places = np.concatenate([one.start + np.arange(one.cards.shape[-1]) for one in columns])
    cards = empty((abs(_count_rows(columns)), len(places)), np.uint8, "spots")
    whole = [np.broadcast_to(one.cards, (len(cards), one.cards.shape[-1])) for one in columns]
    return Spots(deal, table, np.concatenate(whole, axis=1, out=cards), places)
