"""Video poker machines."""

from collections.abc import Sequence

from wildodds._core import Machine
from wildodds.game.compiling import dealing_of
from wildodds.game.game import Game


def machine_for(game: Game, lines: Sequence[object]) -> Machine:
    """`lines` are a pay table's, in the order that they are tried."""
    return Machine(lines, dealing_of(game).wild, game.jokers)
