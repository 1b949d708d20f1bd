"""`equity_many`: the first seat's equity in each of many spots."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from wildodds._core import Plan, fill_equities
from wildodds.cards.notation import Cards
from wildodds.engine.known_cards import unseen
from wildodds.engine.options import Sampling, takes
from wildodds.engine.rows import UNKNOWN, CardRows, empty
from wildodds.engine.running import Run
from wildodds.engine.spot import Seat, plan_of
from wildodds.engine.strategies import Strategy, solved
from wildodds.errors import BadRow, RangeBlocked, RangesClash, TooSlow, WildoddsError
from wildodds.game.game import HOLDEM, GameLike, game_or
from wildodds.limits import LONGEST_EQUITY
from wildodds.questions.equity.spots import Opponents, Spots, read_spots
from wildodds.questions.equity.table import with_names
from wildodds.questions.ranges.top_hands import read_top_against
from wildodds.text.figures import duration


class _Job(NamedTuple):
    """Rows that know the same places, as the engine takes them."""

    plan: Plan
    seats: tuple[Seat, ...]
    board: tuple[int | None, ...]
    dead: tuple[int, ...]
    strategy: Strategy | None
    places: list[int]
    deals: int | None
    seed: int
    budget: float = LONGEST_EQUITY


def _by_what_is_known(cards: NDArray[np.uint8]) -> Iterable[tuple[Any, NDArray[np.bool_]]]:
    """Rows that know the same places, each with which those are."""
    if cards.max(initial=0) != UNKNOWN:
        return [(slice(None), np.ones(cards.shape[1], bool))]
    packed = np.packbits(cards != UNKNOWN, axis=1)
    keys = np.ascontiguousarray(packed).view(f"V{packed.shape[1]}").ravel()
    order = np.argsort(keys, kind="stable")
    groups = np.split(order, np.flatnonzero(keys[order][1:] != keys[order][:-1]) + 1)
    return [(rows, cards[rows[0]] != UNKNOWN) for rows in sorted(groups, key=lambda rows: rows[0])]


def _in_words(error: WildoddsError, spots: Spots) -> WildoddsError:
    if isinstance(error, RangeBlocked | RangesClash):
        return with_names(error, spots.table)
    if isinstance(error, TooSlow):
        return WildoddsError(
            f"Exact answers would take {duration(error.seconds)}, or more. Give deals to sample."
        )
    return error


def _row_error(cause: WildoddsError, row: int, spots: Spots) -> WildoddsError:
    try:
        unseen(spots.deal._replace(dead=(*spots.deal.dead, *spots.cards[row].tolist())))
    except WildoddsError as clash:
        cause = clash
    return WildoddsError(f"Row {row}: {_in_words(cause, spots)}")


def _fill(equities: NDArray[np.float64], spots: Spots, run: Run) -> None:
    (game, seats, board, dead, *_), strategy, done = spots.deal, None, 0
    if game.draw_rounds:
        strategy, run = solved(game, game.players, run)
    for group, (among, is_known) in enumerate(_by_what_is_known(spots.cards)):
        numbers = range(len(equities)) if isinstance(among, slice) else among
        if not is_known.any():
            raise WildoddsError(f"Row {numbers[0]} has no cards. For a random hand, use equity.")
        cards, found = spots.cards[among], equities[among]
        cards = cards if is_known.all() else np.ascontiguousarray(cards[:, is_known])
        places, seed = spots.places[is_known].tolist(), run.seed ^ group << 48
        job = _Job(plan_of(game), seats, board, dead, strategy, places, run.deals, seed)
        stage = run.stage(done / len(equities), (done + len(found)) / len(equities))
        try:
            fill_equities(job, cards, found, stage)
        except BadRow as error:
            raise _row_error(error.cause, int(numbers[error.row]), spots) from None
        except WildoddsError as error:
            raise _in_words(error, spots) from None
        equities[among], done = found, done + len(found)


@takes(Sampling)
def equity_many(
    hands: CardRows,
    boards: CardRows | None = None,
    against: Opponents = "random",
    game: GameLike = None,
    *,
    players: int | None = None,
    dead: Cards | None = (),
    top_against: int = 1,
    **options: Unpack[Sampling],
) -> NDArray[np.float64]:
    """The share of the pot that each row of `hands` takes. The default game is hold'em.

    `hands` and `boards` have a row for each spot, as card numbers or text; one hand or board on its
    own stands for every row. `against` is a range, a list with a range for each opponent, or hands
    with a row for each spot. The game's other seats are random. It is exact unless `deals` is
    given: then each row has so many deals of its own, and a 95% margin under `deals ** -0.5`.

    >>> equity_many(["AsKs", "7c7h"], "2c7dJh", against="QQ+").round(3).tolist()
    [0.164, 0.911]
    """
    run, game = Run.read(options, Sampling), game_or(game, HOLDEM, players)
    if game.draw_rounds and not run.deals:
        raise WildoddsError("A game with draws can only be sampled. Give deals.")
    spots = read_spots(game, (hands, boards, against), dead, read_top_against(top_against), run)
    if players is not None and game.players < len(spots.table):
        raise WildoddsError(f"A spot has {len(spots.table)} hands, but players is {game.players}.")
    equities = empty((len(spots.cards),), np.float64, "equities")
    if len(equities):
        _fill(equities, spots, run)
    return equities
