"""Reading `against`: one opponent or several, each with cards or a range."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from wildodds.cards.notation import Cards, cards_in
from wildodds.engine.running import Run
from wildodds.engine.spot import Seat
from wildodds.errors import note
from wildodds.game.game import Game
from wildodds.limits import MOST_SEATS
from wildodds.questions.equity.table import Seated, read_seated
from wildodds.questions.ranges.combos import dealable_in
from wildodds.questions.ranges.range import Range
from wildodds.questions.ranges.seats import is_any_hand


def each_opponent(game: Game, against: Cards | Iterable[Cards | Range] | None) -> list[Any]:
    """One hand, in any form that cards take, or a list of hands."""
    items: list[Any] = (
        [against]
        if isinstance(against, str | Mapping)
        else list(islice(() if against is None else against, MOST_SEATS))
    )
    loose = all(map(_is_one_card, items))
    if not items or not loose or game.hand_size == 1:
        return items
    if len(items) > 1 and all(isinstance(item, str) for item in items):
        apart = [[item] for item in items]
        note(f"against was read as one opponent. For one with each card, write {apart}.")
    return [items]


def _is_one_card(item: Any) -> bool:
    """A list is a hand of its own, however short."""
    if isinstance(item, str):
        return len(cards_in(item) or ()) == 1
    return not isinstance(item, Iterable)


def read_opponent(game: Game, hand: Any, top_against: int, run: Run) -> Seated:
    if isinstance(hand, tuple | list) and len(hand) == 1 and isinstance(hand[0], str):
        hand = hand[0]
    if game.hand_size == 2 and isinstance(hand, str) and is_any_hand(hand):
        return Seated(Seat((), ((1.0, dealable_in(game)),)), "random")
    return read_seated(game, hand, top_against, run)
