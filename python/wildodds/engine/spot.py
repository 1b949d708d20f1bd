"""What is known of a deal, in the form that the engine takes."""

from typing import NamedTuple

from wildodds import _core
from wildodds.game.game import Game


class Seat(NamedTuple):
    """A card or None for each place; or, instead, the weighted combos of a range."""

    cards: tuple[int | None, ...]
    combos: tuple[tuple[int, int, float], ...] = ()


class Deal(NamedTuple):
    """What is known of a deal, in a form that can travel to another process."""

    game: Game
    seats: tuple[Seat, ...]
    board: tuple[int | None, ...] = ()
    dead: tuple[int, ...] = ()

    @classmethod
    def at_random(cls, game: Game, seats: int) -> "Deal":
        game._check_seats(seats)
        return cls(game, (Seat((None,) * game.hand_size),) * seats, (None,) * game.board_size)

    def spot(self) -> _core.Spot:
        return _core.Spot(self.game._plan, self.seats, self.board, self.dead)
