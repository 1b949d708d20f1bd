"""From a range of larger hands as it is given, to its patterns in one game."""

from collections.abc import Iterable
from itertools import islice
from numbers import Real
from typing import Any

from wildodds.cards.notation import read_cards
from wildodds.engine.patterns import Listing, Part, Pattern, Patterns, Weighed
from wildodds.engine.running import Run
from wildodds.errors import WildoddsError, quote
from wildodds.game.compiling import dealing_of
from wildodds.game.game import Game
from wildodds.limits import MOST_LISTED_HANDS
from wildodds.questions.ranges.larger.orders import TopShares
from wildodds.questions.ranges.larger.reader import note_loose_cards, read_patterns
from wildodds.questions.ranges.larger.words import written
from wildodds.questions.ranges.reading import RangeRead
from wildodds.questions.ranges.weights import read_weight


def dealt_by(game: Game, read: RangeRead) -> Patterns:
    """What the game's whole deck can deal of it, which is never nothing."""
    found = Patterns(read.patterns, game.hand_size, dealing_of(game).deck)
    if not found.hands:
        raise WildoddsError(f"The range {quote(read.text)} has no hand that this game can deal.")
    return found


def _part(hands: Any, game: Game, top: TopShares) -> Part:
    if isinstance(hands, str):
        return read_patterns(hands, game.hand_size, dealing_of(game).deck, top.band)
    cards = read_cards(hands)
    if len(cards) != game.hand_size:
        raise WildoddsError(
            f"Each hand in this range has {game.hand_size} cards, unlike {quote(hands)}."
        )
    return Pattern(cards=tuple(sorted(cards)))


def _has_weight(part: Part) -> bool:
    if isinstance(part, Listing):
        return any(_has_weight(one) for one, _ in part.parts)
    return isinstance(part, Weighed)


def _entry(hands: Any, weight: Any, game: Game, top: TopShares) -> Part:
    part, weight = _part(hands, game, top), read_weight(weight, (hands, weight))
    if _has_weight(part):
        raise WildoddsError(f"The key {quote(hands)} must name hands, and leave out their weight.")
    return part if weight == 1 else Weighed(weight, part)


def read_larger(hands: object, game: Game, top_against: int, run: Run) -> RangeRead:
    """From text, a mapping of hands to weights, or a list of hands. It may hold nothing."""
    top = TopShares(game, top_against, run)
    if isinstance(hands, str):
        part = _part(hands, game, top)
        return RangeRead((), " ".join(hands.split()), top.sentence(), part)
    if isinstance(hands, bytes) or not isinstance(hands, Iterable):
        raise TypeError(f"A range is text or a mapping of hands to weights, not {quote(hands)}.")
    pairs = hands.items() if hasattr(hands, "items") else ((hand, 1) for hand in hands)
    entries = list(islice(pairs, MOST_LISTED_HANDS + 1))
    if len(entries) > MOST_LISTED_HANDS:
        raise WildoddsError(f"A range lists up to {MOST_LISTED_HANDS:,} hands or patterns.")
    if any(isinstance(key, Real) for key, _ in entries[:1]):
        raise WildoddsError("A list of weights is for a game whose hand_size is 2.")
    part = Listing(tuple((_entry(key, weight, game, top), False) for key, weight in entries))
    note_loose_cards(part, game.hand_size)
    return RangeRead((), written(part, game.hand_size), top.sentence(), part)
