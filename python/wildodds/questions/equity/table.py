"""Reading a table at which a seat may hold a range."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from wildodds.cards.notation import NAMES
from wildodds.engine.known_cards import read_seat, written
from wildodds.engine.running import Run
from wildodds.engine.spot import Seat
from wildodds.errors import NotACard, RangeBlocked, RangesClash, WildoddsError, quote
from wildodds.game.game import Game
from wildodds.questions.ranges.reading import has_patterns
from wildodds.questions.ranges.seats import RANGE_SIZES, is_any_hand, read_hands
from wildodds.text.words import listed

_CARDS = {name: card for card, name in enumerate(NAMES)}


class Seated(NamedTuple):
    """A seat, how to write it, and the order of hands that any top share in it was taken from."""

    seat: Seat
    text: str
    order: str | None = None


def read_seated(game: Game, hand: Any, top_against: int, run: Run) -> Seated:
    if type(hand) is str and game.hand_size == 2:
        # The commonest hand, in a tenth of the time that any cards take to read.
        cards = _CARDS.get(hand[:2]), _CARDS.get(hand[2:])
        if None not in cards:
            return Seated(Seat(cards), f"{hand[:2]} {hand[2:]}")
    if read := read_hands(hand, game, top_against, run):
        places = () if read.patterns is None else (None,) * game.hand_size
        return Seated(Seat(places, read.groups, read.patterns), read.text, read.order)
    try:
        seat = read_seat(game, () if isinstance(hand, str) and is_any_hand(hand) else hand)
    except NotACard as error:
        if game.hand_size != 2 and not has_patterns(game):
            raise WildoddsError(f"{error} {RANGE_SIZES}") from None
        if isinstance(hand, str):
            raise
        raise WildoddsError(f"{error} For a range, give one text or a Range.") from None
    return Seated(seat, " ".join(written(seat.cards)) or "random")


def with_names(error: RangeBlocked | RangesClash, table: Iterable[Seated]) -> WildoddsError:
    """The engine's error, with the ranges as they were typed."""
    if isinstance(error, RangeBlocked):
        text = list(table)[error.seat].text
        return WildoddsError(f"The known cards leave nothing of the range {quote(text)}.")
    ranges = listed([quote(one.text) for one in table if one.seat.range or one.seat.patterns])
    return RangesClash(f"{error}: {ranges}. Widen or drop one.")
