"""What wins at my table? Win tables, exact odds and equity for any poker game.

The names in `__all__` are the whole public interface; the modules behind them are not.
"""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from wildodds._core import score as score
    from wildodds.errors import WildoddsError as WildoddsError
    from wildodds.errors import WildoddsWarning as WildoddsWarning
    from wildodds.fuzzing import Fuzzed as Fuzzed
    from wildodds.fuzzing import fuzz as fuzz
    from wildodds.game import Game as Game
    from wildodds.hands import Hand as Hand
    from wildodds.hands import evaluate as evaluate
    from wildodds.hands import evaluate_many as evaluate_many
    from wildodds.result import Result as Result
    from wildodds.result import load_result as load_result
    from wildodds.showdown import Showdown as Showdown
    from wildodds.showdown import rank as rank
    from wildodds.simulation import break_hands as break_hands
    from wildodds.simulation import simulate as simulate
    from wildodds.win_table import BreakHands as BreakHands
    from wildodds.win_table import WinTable as WinTable

# Each name is imported on first use, so that a command loads only what it needs.
_MODULES = {
    "_core": ("score",),
    "errors": ("WildoddsError", "WildoddsWarning"),
    "fuzzing": ("Fuzzed", "fuzz"),
    "game": ("Game",),
    "hands": ("Hand", "evaluate", "evaluate_many"),
    "result": ("Result", "load_result"),
    "showdown": ("Showdown", "rank"),
    "simulation": ("break_hands", "simulate"),
    "win_table": ("BreakHands", "WinTable"),
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
__all__ = sorted(_HOMES)

if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        home = "_core" if name == "__version__" else _HOMES.get(name)
        if home is None:
            raise AttributeError(f"module 'wildodds' has no attribute {name!r}")
        value = globals()[name] = getattr(_importlib.import_module(f"wildodds.{home}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
