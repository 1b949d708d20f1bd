"""`Range`: a range that is read once, and then goes wherever its text does."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, NoReturn, TypeAlias, Unpack

from wildodds.cards.notation import read_cards
from wildodds.engine.options import Running, takes
from wildodds.engine.running import Run
from wildodds.errors import WildoddsError, note, quote
from wildodds.game.game import HOLDEM, Game, GameLike, game_or
from wildodds.questions.ranges.combos import Groups, dealable_in, name_of, weights_of, within
from wildodds.questions.ranges.reading import (
    HANDS,
    RangeRead,
    checked,
    from_mapping,
    from_text,
    from_weights,
)
from wildodds.questions.ranges.short_form import as_written, short_form
from wildodds.questions.ranges.top_hands import read_top_against

AnyRange: TypeAlias = str | Mapping[Any, Any] | Iterable[float]


class Range(Mapping[str, float]):
    """Two-card hands and their weights. Frozen, hashable and picklable.

    It is made from text, a mapping of hands to weights, or 1,326 weights in the order of
    `itertools.combinations(range(52), 2)`. It maps each combination that `game` can deal, by
    default hold'em, to its weight. In any other game it means what its short form does.

    >>> aces = Range({"AA": 1, "KK": 1, "AhKh": 0.5})
    >>> print(aces, len(aces), aces["AhKh"])
    KK+,AhKh:0.5 13 0.5
    """

    _groups: Groups
    _dealable: int
    _text: str
    _order: str | None

    @takes(Running)
    def __init__(
        self,
        hands: AnyRange,
        game: GameLike = None,
        *,
        top_against: int = 1,
        **options: Unpack[Running],
    ) -> None:
        game = game_or(game, HOLDEM)
        read = read_range(hands, game, read_top_against(top_against), Run.read(options))
        dealable = dealable_in(game)
        vars(self).update(
            _groups=as_written(read.groups, dealable),
            _dealable=dealable,
            _text=short_form(read.groups, dealable),
            _order=read.order,
        )

    def _read_for(self, game: Game) -> RangeRead:
        dealable = dealable_in(game)
        groups = checked(within(self._groups, dealable), self._text)
        if dealable != self._dealable:
            lost = within(self._groups, self._dealable & ~dealable)
            if lost:
                absent = quote(short_form(lost, self._dealable))
                note(f"This game's deck cannot deal {absent}, so the range goes without.")
        return RangeRead(groups, self._text, self._order)

    @cached_property
    def _weights(self) -> dict[str, float]:
        weights = weights_of(within(self._groups, self._dealable))
        return {name_of(c): weights[c] for c in sorted(weights, key=lambda c: c[::-1])[::-1]}

    def __getitem__(self, hand: str) -> float:
        try:
            low, high = sorted(read_cards(hand))
            return self._weights[name_of((low, high))]
        except (ValueError, TypeError, KeyError):
            raise KeyError(hand) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Range):
            return NotImplemented
        return (self._groups, self._dealable) == (other._groups, other._dealable)

    def __hash__(self) -> int:
        return hash(self._groups)

    def __setattr__(self, name: str, _: object = None) -> NoReturn:
        raise AttributeError("A Range cannot be changed. Make a new one.")

    __delattr__ = __setattr__

    def __getstate__(self) -> dict[str, Any]:
        return {key: vars(self)[key] for key in Range.__annotations__}

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Range({self._text!r})"


def read_range(hands: AnyRange, game: Game, top_against: int, run: Run) -> RangeRead:
    """A range in any of its forms. Two cards are a range of one hand."""
    if isinstance(hands, str):
        return from_text(hands, game, top_against, run)
    if isinstance(hands, Range):
        return hands._read_for(game)
    if isinstance(hands, Mapping):
        return from_mapping(hands, game, top_against, run)
    if isinstance(hands, bytes) or not isinstance(hands, Iterable):
        raise TypeError(
            f"A range is text, a mapping of hands to weights, or 1,326 weights, not {quote(hands)}."
        )
    if hasattr(hands, "items") and any(isinstance(key, str) for key, _ in islice(hands.items(), 1)):
        return from_mapping(dict(hands.items()), game, top_against, run)  # a pandas Series
    items: list[Any] = list(islice(hands, 2 * HANDS))
    if hasattr(hands, "dtype"):  # NumPy's booleans are not numbers
        items = [item.tolist() if hasattr(item, "tolist") else item for item in items]
    if items and len(items) < 2 * HANDS and all(isinstance(item, str) for item in items):
        return from_text(", ".join(items), game, top_against, run)
    if len(items) != HANDS:
        given = "more" if len(items) > HANDS else f"{len(items):,}"
        raise WildoddsError(f"A list of weights has {HANDS:,}, one for each hand, not {given}.")
    return from_weights(items, game)
