"""What a game compiles to: plain data on how the cards are dealt, and on how the pot is shared.

Everything that plays a game reads this, and not the game's fields. Places count from 0, and ranks
from the two. rust/core/src/rules.rs has the same fields.
"""

from typing import NamedTuple

from wildodds.cards.notation import ACE_FIRST, RANKS
from wildodds.errors import WildoddsError
from wildodds.text.words import counted


class Dealing(NamedTuple):
    """The deck, the places that cards go to, and the rules that read those places."""

    deck: tuple[int, ...]
    """How many copies there are of each card."""
    wild: frozenset[int]
    """The cards that are fully wild in every deal."""
    hand_size: int
    board_size: int
    face_up: tuple[int, ...]
    wild_lowest: str | None
    wild_board: int | None
    follow: int | None
    extra_card: int | None
    draw_rounds: int
    max_discards: int
    """In each round. 0 in a game with no draw."""

    @property
    def seats_interact(self) -> bool:
        """Whether a hand depends on the cards that the other players show."""
        return self.follow is not None or self.extra_card is not None

    @property
    def reads_places(self) -> bool:
        """Whether it matters where a card falls, beyond whose it is."""
        return self.seats_interact or self.wild_lowest == "hole" or self.wild_board is not None

    @property
    def most_extras(self) -> int:
        """The cards that a player may earn on top of `hand_size`."""
        return 0 if self.extra_card is None else len(self.face_up)

    @property
    def most_seats(self) -> int:
        return (sum(self.deck) - self.board_size - self.max_discards) // self.hand_size

    def check_seats(self, seats: int, dead: int = 0) -> None:
        needed, cards = seats * self.hand_size + self.board_size, sum(self.deck) - dead
        if needed > cards:
            board = f" and a board of {self.board_size}" if self.board_size else ""
            raise WildoddsError(
                f"Dealing {self.hand_size} cards to {counted(seats, 'player')}{board} takes "
                f"{needed} cards, but the deck has {cards}{' that are not dead' if dead else ''}. "
                "Use more decks, fewer players or smaller hands."
            )
        if needed + self.max_discards > cards:
            raise WildoddsError(
                f"Dealing {self.hand_size} cards to {counted(seats, 'player')} leaves "
                f"{counted(cards - needed, 'card')}, but a player may draw {self.max_discards}. "
                "Use more decks, fewer players or a lower max_discards."
            )


class Ranking(NamedTuple):
    name: str
    is_low: bool
    best_ranks_first: str


HIGH = Ranking("high", False, ACE_FIRST)
ACE_TO_FIVE = Ranking("ace-to-five", True, "A" + RANKS[:-1])
DEUCE_TO_SEVEN = Ranking("deuce-to-seven", True, RANKS)


class Share(NamedTuple):
    """One share of the pot, and which hand takes it."""

    number: int
    """Its place among the game's shares."""
    parts: int
    """How many of the pot's equal parts it is."""
    inherits: int | None
    """A later share that doubles this one where nobody qualifies for it."""
    ranking: Ranking
    qualified: bool
    """Whether it takes a low of eight or better."""
    use_hole: int | None
    cards_played: int
    order: tuple[str, ...]
    """The categories as a high hand has them, lowest first."""
    ace_below: int
    double_ace_flush: bool
    natural_wins: bool

    @property
    def is_low(self) -> bool:
        return self.ranking.is_low

    @property
    def name(self) -> str:
        return "low" if self.is_low else "high"


class Rules(NamedTuple):
    dealing: Dealing
    shares: tuple[Share, ...]
