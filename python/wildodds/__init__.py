"""What wins at my table? Win tables, exact odds and equity for any poker game.

The names in `__all__` are the whole public interface; the modules behind them are not.
"""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from wildodds.errors import WildoddsError as WildoddsError
    from wildodds.errors import WildoddsWarning as WildoddsWarning
    from wildodds.game import Game as Game
    from wildodds.result import Result as Result
    from wildodds.result import load_result as load_result

# Each name is imported on first use, so that a command loads only what it needs.
_MODULES = {
    "errors": ("WildoddsError", "WildoddsWarning"),
    "game": ("Game",),
    "result": ("Result", "load_result"),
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
