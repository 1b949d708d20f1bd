"""`Game`: the deck, the deal and the rules, checked once and then only read."""

import dataclasses
import os
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from wildodds.cards.categories import CATEGORIES, ordered
from wildodds.cards.named import Named, in_words, members
from wildodds.cards.notation import BUG, JOKER, KINDS, MOST_CARDS, MOST_HELD, NAMES, RANKS
from wildodds.errors import WildoddsError, quote
from wildodds.game.presets import NICKNAMES, PRESETS
from wildodds.game.readers import READERS
from wildodds.text import files
from wildodds.text.values import one_of, snake_case

if TYPE_CHECKING:
    from collections.abc import Iterable

    from wildodds._core import Plan


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """A poker game. Frozen, hashable and picklable; docs/rules.md explains each field.

    >>> print(Game(players=8, decks=2, wild="fives"))
    8 players, 5 cards each, 2 decks, fives wild
    """

    players: int
    hand_size: int
    decks: int
    jokers: int
    wild: tuple[str, ...]
    add: tuple[str, ...]
    remove: tuple[str, ...]
    double_ace_flush: bool | None
    board_size: int
    use_hole: int | None
    bugs: int
    ranking: str
    order: tuple[str, ...]
    natural_wins: bool
    ace_below: str
    cards_played: int
    up_cards: tuple[int, ...] | None
    wild_lowest: str | None
    wild_board: int | None
    follow: str | None
    extra_card: str | None
    name: str = field(compare=False)

    def __init__(
        self,
        *,
        players: int = 2,
        hand_size: int = 5,
        decks: int = 1,
        jokers: int = 0,
        wild: Named = (),
        add: Named = (),
        remove: Named = (),
        double_ace_flush: bool | None = None,
        board_size: int = 0,
        use_hole: int | None = None,
        bugs: int = 0,
        ranking: str = "high",
        order: "str | Iterable[str] | None" = (),
        natural_wins: bool = False,
        ace_below: str | int = "2",
        cards_played: int = 5,
        up_cards: "str | Iterable[int] | None" = None,
        wild_lowest: str | None = None,
        wild_board: int | None = None,
        follow: str | int | None = None,
        extra_card: str | int | None = None,
        name: str = "",
    ) -> None:
        given = locals()
        for key, read in READERS.items():
            object.__setattr__(self, key, read(key, given[key]))
        self._check_deal()
        self._check_rules()
        # The default two seats are checked when dealt, so that one hand can come from a tiny deck.
        self._check_seats(1 if self.players == 2 else self.players)

    @classmethod
    def preset(cls, name: str, /, **changes: Any) -> Self:
        """A named game, such as `holdem` or `baseball`, with any fields changed."""
        nickname = NICKNAMES.get(snake_case(name)) if isinstance(name, str) else None
        name = nickname or one_of("game", name, PRESETS)
        return cls(**{"name": name, **PRESETS[name].fields, **changes})

    @classmethod
    def load(cls, path: files.Path, /, **changes: Any) -> Self:
        """The game in a TOML file, with any fields changed."""
        from wildodds.game.file import read_fields

        fields = read_fields(path)
        try:
            return cls(**fields | changes)
        except WildoddsError as error:
            raise WildoddsError(f"{os.fspath(path)}: {error}") from None

    def save(self, path: files.Path) -> None:
        """Write a TOML file that `Game.load` and `--game` read."""
        from wildodds.game.file import write_fields

        write_fields(path, self._changes())

    def replace(self, **changes: Any) -> Self:
        """This game with some fields changed."""
        return dataclasses.replace(self, **changes)

    def to_dict(self) -> dict[str, Any]:
        """Every field, as JSON holds it."""
        fields = {key: getattr(self, key) for key in READERS}
        return {
            key: [str(item) if isinstance(item, str) else item for item in value]
            if isinstance(value, tuple)
            else value
            for key, value in fields.items()
        }

    def __str__(self) -> str:
        from wildodds.game.words import describe

        return describe(self)

    def __repr__(self) -> str:
        return f"Game({', '.join(f'{key}={value!r}' for key, value in self._changes().items())})"

    @property
    def _seats_interact(self) -> bool:
        """Whether a hand depends on the cards that the other players show."""
        return bool(self.follow or self.extra_card)

    def __getstate__(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in READERS}

    def _changes(self) -> dict[str, Any]:
        defaults = Game.__init__.__kwdefaults__ or {}
        return {key: value for key, value in self.__getstate__().items() if value != defaults[key]}

    @cached_property
    def _deck(self) -> tuple[int, ...]:
        """How many copies of each card the deck holds."""
        deck = [self.decks] * 52 + [self.jokers, self.bugs]
        for name in reversed(self.remove):  # single cards first, while their rank is still there
            if not any(deck[card] for card in members(name)):
                raise WildoddsError(f"Cannot remove {in_words(name)}: the deck has none left.")
            for card in members(name):
                deck[card] = deck[card] - 1 if name in NAMES else 0
        for name in self.add:
            for card in members(name):
                deck[card] += 1
        if sum(deck) > MOST_CARDS:
            raise WildoddsError(
                f"The deck has {sum(deck):,} cards, and the limit is {MOST_CARDS}. "
                "Use fewer decks, jokers or added cards."
            )
        return tuple(deck)

    @cached_property
    def _wilds(self) -> frozenset[int]:
        """The cards that are fully wild in every deal."""
        return frozenset({JOKER}.union(*map(members, self.wild)))

    @cached_property
    def _face_up(self) -> tuple[int, ...]:
        """Which of a player's cards are dealt face up, counted from 0."""
        if self.up_cards is not None:
            return tuple(place - 1 for place in self.up_cards)
        if self.board_size:
            return ()
        return tuple(range(1 + (self.hand_size > 6), self.hand_size - (self.hand_size > 5)))

    @property
    def _copies_in_flush(self) -> bool:
        return self.decks > 1 if self.double_ace_flush is None else self.double_ace_flush

    @cached_property
    def _plan(self) -> "Plan":
        """This game compiled for the engine."""
        from wildodds._core import Plan

        return Plan(
            deck=self._deck,
            wild=[card in self._wilds for card in range(KINDS)],
            hand_size=self.hand_size,
            board_size=self.board_size,
            use_hole=self.use_hole,
            cards_played=self.cards_played,
            ranking=self.ranking,
            order=[CATEGORIES.index(category) for category in ordered(self.order)],
            double_ace_flush=self._copies_in_flush,
            natural_wins=self.natural_wins,
            ace_below=RANKS.index(self.ace_below),
            face_up=self._face_up,
            wild_lowest=self.wild_lowest,
            wild_board=self.wild_board - 1 if self.wild_board else None,
            follow=RANKS.index(self.follow) if self.follow else None,
            extra_card=RANKS.index(self.extra_card) if self.extra_card else None,
        )

    def _check_seats(self, seats: int, dead: int = 0) -> None:
        needed, cards = seats * self.hand_size + self.board_size, sum(self._deck) - dead
        if needed > cards:
            board = f" and a board of {self.board_size}" if self.board_size else ""
            raise WildoddsError(
                f"Dealing {self.hand_size} cards to {seats} player{'s' * (seats > 1)}{board} takes "
                f"{needed} cards, but the deck has {cards}{' that are not dead' * (dead > 0)}. "
                "Use more decks, fewer players or smaller hands."
            )

    def _check_deal(self) -> None:
        most = self.hand_size + self.board_size + len(self._face_up) * bool(self.extra_card)
        if most > MOST_HELD:
            raise WildoddsError(
                f"A player could hold {most} cards with the board and any extra cards, and the "
                f"limit is {MOST_HELD}. Lower hand_size or board_size."
            )
        for name in self.wild:
            if members(name) == (BUG,):
                raise WildoddsError("A bug cannot be made wild. Use jokers instead.")
            if not any(self._deck[card] for card in members(name)):
                raise WildoddsError(f"Cannot make {in_words(name)} wild: the deck has none.")
        if self.up_cards and self.up_cards[-1] > self.hand_size:
            raise WildoddsError(
                f"up_cards names card {self.up_cards[-1]}, but hand_size is {self.hand_size}."
            )
        if (self.wild_board or 0) > self.board_size:
            raise WildoddsError(
                f"wild_board names shared card {self.wild_board}, but board_size is "
                f"{self.board_size}."
            )
        if self.wild_lowest == "hole" and len(self._face_up) == self.hand_size:
            raise WildoddsError("wild_lowest='hole' needs a down card, but up_cards has them all.")
        for rule, rank in (("follow", self.follow), ("extra_card", self.extra_card)):
            if rank and not self._face_up:
                raise WildoddsError(f"{rule} needs cards dealt face up. Set up_cards.")
            if rank and not any(self._deck[card] for card in members(rank)):
                raise WildoddsError(f"{rule} names {in_words(rank)}, but the deck has none.")

    def _check_rules(self) -> None:
        played, held = self.cards_played, self.hand_size + self.board_size
        if self.use_hole:
            if self.use_hole > min(self.hand_size, played):
                raise WildoddsError(
                    f"use_hole is {self.use_hole}, but a player has {self.hand_size} cards "
                    f"(hand_size) and plays {played}."
                )
            if self.board_size < max(played - self.use_hole, 1):
                raise WildoddsError(
                    f"use_hole={self.use_hole} needs a board_size of at least "
                    f"{max(played - self.use_hole, 1)}, not {self.board_size}."
                )
        if self.ranking in ("ace-to-five", "deuce-to-seven"):
            for rule, is_set in (("order", bool(self.order)), ("ace_below", self.ace_below != "2")):
                if is_set:
                    raise WildoddsError(
                        f"{rule} changes high hands, and means nothing with ranking {self.ranking}."
                    )
        if self.ranking != "high" and played != 5:
            raise WildoddsError(
                f"ranking {self.ranking} plays five cards; cards_played is {played}."
            )
        for rule, is_set in (
            ("high-low", self.ranking == "high-low"),
            ("extra_card", bool(self.extra_card)),
        ):
            if is_set and held < played:
                raise WildoddsError(f"{rule} needs hands of {played} cards or more, not {held}.")
        below = RANKS.index(self.ace_below)
        if below > RANKS.index("9"):
            raise WildoddsError(f"ace_below must be from 2 to 9, not {self.ace_below}.")
        if any(self._deck[: 4 * below]):
            raise WildoddsError(
                f"ace_below={self.ace_below} needs a deck with no lower cards. List them in "
                "remove, which replaces a preset's own list."
            )


def game_or(game: Game | None, default: Game) -> Game:
    """The `game` argument of a public function."""
    if game is None:
        return default
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, such as Game.preset('omaha'), not {quote(game)}.")
    return game


PLAIN = Game()
HOLDEM = Game.preset("holdem")
