"""`Range`: a range that is read once, and then goes wherever its text does."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import count, takewhile
from typing import Any, NoReturn, Unpack

from wildodds._core import short_form
from wildodds.cards.notation import NAMES, names, read_cards
from wildodds.engine.known_cards import Seated
from wildodds.engine.options import Run, Running, takes
from wildodds.engine.patterns import Patterns
from wildodds.engine.spot import Seat
from wildodds.errors import WildoddsError, quote
from wildodds.game.game import HOLDEM, Game, GameLike, game_or
from wildodds.game.rules import dealing_of, rules_of
from wildodds.limits import MOST_PATTERN_CARDS
from wildodds.questions.ranges.combos import dealable_in, name_of, weights_of, within
from wildodds.questions.ranges.notation import as_written
from wildodds.questions.ranges.reader import RangeLike, Reader, nothing_dealt
from wildodds.questions.ranges.top_shares import read_top_against
from wildodds.questions.ranges.two_cards import TwoCardReader


class Range(Mapping[str, float]):
    """Hands and their weights. Frozen, hashable and picklable.

    It is made from text, a mapping of hands to weights, or 1,326 weights in the order of
    `itertools.combinations(range(52), 2)`. It maps each combination that `game` can deal, by
    default hold'em, to its weight. In any other game it means what its short form does. In a game
    of three to six own cards its hands are of that size, as in `Range("AA**", "omaha")`.

    >>> aces = Range({"AA": 1, "KK": 1, "AhKh": 0.5})
    >>> print(aces, len(aces), aces["AhKh"])
    KK+,AhKh:0.5 13 0.5
    """

    __module__ = "wildodds"  # the name that pickles hold

    _read: Seated
    _game: Game
    _top_against: int
    _dealt: Patterns | None
    """For larger hands, which are found as they are asked for."""

    @takes(Running)
    def __init__(
        self,
        hands: RangeLike,
        game: GameLike = None,
        *,
        top_against: int = 1,
        **options: Unpack[Running],
    ) -> None:
        game = game_or(game, HOLDEM)
        top_against, run = read_top_against(top_against), Run.read(options)
        if isinstance(hands, dict) and "pickle_format" in hands:
            self._restore(hands, game)
        elif isinstance(hands, Range):
            self._hold(read_range(hands, game, top_against, run), game, top_against)
        else:
            reader = reader_for(game, top_against, run)
            reader.wants_text = False
            self._hold(reader.read(hands), game, top_against)

    def _hold(self, read: Seated, game: Game, top_against: int) -> None:
        dealt = dealt_by(game, read) if read.seat.patterns else None
        vars(self).update(_read=read, _game=game, _top_against=top_against, _dealt=dealt)

    def __reduce__(self) -> tuple[Any, ...]:
        """What was read is stored, so that no top share is sampled again."""
        stored: dict[str, Any] = {"pickle_format": 1, "order": self._read.order}
        if not (part := self._read.seat.patterns):
            return Range, (stored | {"text": self._text}, self._game)
        from wildodds.questions.ranges.patterns import as_plain

        return Range, (stored | {"top_against": self._top_against} | as_plain(part), self._game)

    def _restore(self, stored: dict[str, Any], game: Game) -> None:
        from wildodds.questions.ranges.patterns import from_plain

        if stored["pickle_format"] != 1:
            raise WildoddsError("This Range was pickled by a later wildodds. Upgrade wildodds.")
        if "part" in stored:
            seat = Seat((None,) * game.hand_size, (), from_plain(stored, game.hand_size))
        else:
            seat = reader_for(game, 1, Run.read({})).from_text(stored["text"]).seat
        self._hold(Seated(seat, "", stored["order"]), game, stored.get("top_against", 1))

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Version 0.2.0 pickled the same values as a state."""
        self._restore({"pickle_format": 1} | state, state["game"])

    def _read_for(self, game: Game, run: Run) -> Seated:
        """In any other game, it means what it prints as."""
        seat, _, order = self._read
        if not self._dealt:
            if dealable_in(game) == dealable_in(self._game):
                return Seated(seat, self._text, order)
            if groups := within(self._key[0], dealable_in(game)):
                return Seated(Seat((), groups), self._text, order)
            raise nothing_dealt(self._text)
        has_same_order = not order or rules_of(game) == rules_of(self._game)
        if game.hand_size == self._game.hand_size and has_same_order:
            return Seated(seat, self._text, order)
        return reader_for(game, self._top_against, run).from_text(self._text, is_printed=True)

    @cached_property
    def _text(self) -> str:
        return range_text(self._game, self._read.seat)

    @cached_property
    def _key(self) -> tuple[Any, int]:
        """Alike for ranges with the same hands and weights."""
        if self._dealt:
            return self._dealt.hands, self._dealt.digest()
        return as_written(self._read.seat.range, dealable_in(self._game)), dealable_in(self._game)

    @cached_property
    def _weights(self) -> dict[str, float]:
        weights = weights_of(self._read.seat.range)
        return {name_of(c): weights[c] for c in sorted(weights, key=lambda c: c[::-1])[::-1]}

    def __getitem__(self, hand: str) -> float:
        with suppress(ValueError, TypeError, KeyError):
            cards = sorted(read_cards(hand), reverse=True)
            if not self._dealt:
                return self._weights["".join(names(cards))]
            if weight := self._dealt.weight_of(cards):
                return weight
        raise KeyError(hand)

    def __iter__(self) -> Iterator[str]:
        if not self._dealt:
            return iter(self._weights)
        pages = takewhile(bool, map(self._dealt.page, count()))
        return ("".join([NAMES[card] for card in hand]) for page in pages for hand in page or ())

    def __len__(self) -> int:
        return self._dealt.hands if self._dealt else len(self._weights)

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __setattr__(self, name: str, _: object = None) -> NoReturn:
        raise AttributeError("A Range cannot be changed. Make a new one.")

    __delattr__ = __setattr__

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Range({self._text!r}{f', {self._game!r}' if self._dealt else ''})"


def has_patterns(game: Game) -> bool:
    """Whether its ranges are of larger hands."""
    return 2 < game.hand_size <= MOST_PATTERN_CARDS


def reader_for(game: Game, top_against: int, run: Run) -> Reader[Any]:
    if not has_patterns(game):
        return TwoCardReader(game, top_against, run)
    from wildodds.questions.ranges.larger import PatternReader

    return PatternReader(game, top_against, run)


def range_text(game: Game, seat: Seat) -> str:
    """The short form, or the patterns."""
    if not seat.patterns:
        return short_form(seat.range, dealing_of(game).deck)
    from wildodds.questions.ranges.patterns import pattern_text

    return pattern_text(seat.patterns, game.hand_size)


def dealt_by(game: Game, read: Seated) -> Patterns:
    """What the game's whole deck can deal of a range of larger hands, which is never nothing."""
    found = Patterns(read.seat.patterns, game.hand_size, dealing_of(game).deck)
    if not found.hands:
        raise nothing_dealt(read.text)
    return found


def read_range(hands: RangeLike, game: Game, top_against: int, run: Run) -> Seated:
    """A range in any of its forms, of hands of the game's size where that is 2 to 6."""
    if not isinstance(hands, Range):
        return reader_for(game, top_against, run).read(hands)
    if bool(hands._dealt) != has_patterns(game):
        raise WildoddsError(
            f"The Range {quote(str(hands))} was made for hands of another size than this "
            f"game's {game.hand_size}. Make it with this game, as in Range(hands, game)."
        )
    return hands._read_for(game, run)
