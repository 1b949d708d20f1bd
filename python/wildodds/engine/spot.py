"""What is known of a deal, in the form that the engine takes."""

from typing import Literal, NamedTuple, TypeAlias

from wildodds._core import Plan, Spot
from wildodds.game.compiling import dealing_of, once_per_game, rules_of
from wildodds.game.fields import Fields
from wildodds.game.game import Game

Question: TypeAlias = Literal["win_table", "takings", "cells", "pairs"]


@once_per_game
def plan_of(game: Fields) -> Plan:
    return Plan(rules_of(game))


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
        dealing_of(game).check_seats(seats)
        return cls(game, (Seat((None,) * game.hand_size),) * seats, (None,) * game.board_size)

    def spot(self) -> Spot:
        return Spot(plan_of(self.game), self.seats, self.board, self.dead)
