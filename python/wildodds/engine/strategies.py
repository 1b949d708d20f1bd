"""The solved holds of draw games, kept so that a process solves each game once."""

from functools import partial

from wildodds._core import Rules
from wildodds._core import Strategy as Strategy
from wildodds.engine.once import once
from wildodds.engine.options import Run
from wildodds.engine.spot import Aim, plan_of
from wildodds.errors import TooSlow
from wildodds.game.game import Game
from wildodds.game.rules import rules_of

# The usual game takes 4 to 8 MB for each number of seats.
_MOST_BYTES = 150e6
# Roughly the part of a usual run that solving takes.
_SOLVING = 0.3
_SOLVED: dict[tuple[Rules, int | Aim], Strategy] = {}


def solved(game: Game, goal: int | Aim, run: Run) -> tuple[Strategy, Run]:
    """For the pot at a table of so many seats, or for an aim.

    With it comes the run for the work that follows, whose progress goes on from the solving.
    """
    key, plan = (rules_of(game), goal), plan_of(game)
    rest = run if key in _SOLVED else run.stage(_SOLVING, 1)
    solve = (
        partial(Strategy, plan, goal)
        if isinstance(goal, int)
        else partial(Strategy.aiming, plan, goal)
    )
    solving = run.stage(0, _SOLVING).with_grace()
    try:
        return once(_SOLVED, key, solve, solving, _MOST_BYTES, lambda one: one.bytes), rest
    except TooSlow:
        raise TooSlow(
            "Solving this game's draws takes more than the seconds allowed. "
            "Allow more seconds, or give deals instead."
        ) from None
