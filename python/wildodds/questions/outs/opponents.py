"""Reading `against`: one opponent or several, each with cards or a range."""

from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Real
from typing import Any

from wildodds.cards.notation import Cards, cards_in, read_places
from wildodds.engine.running import Run
from wildodds.engine.spot import Seat
from wildodds.errors import WildoddsError, note
from wildodds.game.game import Game
from wildodds.limits import LONGEST_TEXT, MOST_SEATS
from wildodds.questions.equity.table import Seated, read_seated
from wildodds.questions.ranges.combos import dealable_in
from wildodds.questions.ranges.range import Range
from wildodds.questions.ranges.seats import is_any_hand, is_range_object


def each_opponent(game: Game, against: Cards | Iterable[Cards | Range] | None) -> list[Any]:
    """One hand, in any form that cards take, or a list of hands."""
    if isinstance(against, str) or (is_range_object(against) and not _lists_cards(game, against)):
        return [against]
    items: list[Any] = list(islice(() if against is None else against, MOST_SEATS))
    loose = all(map(_is_one_card, items))
    if not items or not loose or game.hand_size == 1:
        return items
    if len(items) > 1 and all(isinstance(item, str) for item in items):
        apart = [[item] for item in items]
        note(f"against was read as one opponent. For one with each card, write {apart}.")
    return [items]


def _lists_cards(game: Game, against: object) -> bool:
    """Whether a plain mapping is read by its keys alone, each of them known cards."""
    if not isinstance(against, Mapping) or isinstance(against, Range):
        return False
    try:
        sizes = [len(read_places(key)) for key in against]
    except (WildoddsError, TypeError):
        return False
    if max(sizes, default=0) > game.hand_size:
        return False
    if 2 in sizes and all(isinstance(value, Real) for value in against.values()):
        note("Each key of against was read as an opponent. For weighted hands, give a Range.")
    return True


def _is_one_card(item: Any) -> bool:
    """A list is a hand of its own, however short."""
    if isinstance(item, str):
        return len(item) <= LONGEST_TEXT and len(cards_in(item) or ()) == 1
    return not isinstance(item, Iterable)


def read_opponent(game: Game, hand: Any, top_against: int, run: Run) -> Seated:
    if isinstance(hand, tuple | list) and len(hand) == 1 and isinstance(hand[0], str):
        hand = hand[0]
    if game.hand_size == 2 and isinstance(hand, str) and is_any_hand(hand):
        return Seated(Seat((), ((1.0, dealable_in(game)),)), "random")
    return read_seated(game, hand, top_against, run)
