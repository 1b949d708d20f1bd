"""What wins at my table? Win tables, exact odds and equity for any poker game.

The names in `__all__` are the whole public interface; the modules behind them are not.
"""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from wildodds._core import score as score
    from wildodds.catalogue import Games as Games
    from wildodds.catalogue import games as games
    from wildodds.counting import frequencies as frequencies
    from wildodds.counts import Frequencies as Frequencies
    from wildodds.draw_tables import Draw as Draw
    from wildodds.draw_tables import DrawOdds as DrawOdds
    from wildodds.draw_tables import Holds as Holds
    from wildodds.drawing import draw as draw
    from wildodds.equities import equity as equity
    from wildodds.equity_table import Equity as Equity
    from wildodds.errors import CutShort as CutShort
    from wildodds.errors import WildoddsError as WildoddsError
    from wildodds.errors import WildoddsWarning as WildoddsWarning
    from wildodds.formulas.arrivals import Chance as Chance
    from wildodds.formulas.arrivals import chance as chance
    from wildodds.formulas.blackjack import Shoe as Shoe
    from wildodds.formulas.blackjack import shoe as shoe
    from wildodds.formulas.groups import DeckOdds as DeckOdds
    from wildodds.formulas.groups import deck as deck
    from wildodds.formulas.pot_odds import PotOdds as PotOdds
    from wildodds.formulas.pot_odds import pot as pot
    from wildodds.formulas.waiting import LongRun as LongRun
    from wildodds.formulas.waiting import long_run as long_run
    from wildodds.fuzzing import Fuzzed as Fuzzed
    from wildodds.fuzzing import fuzz as fuzz
    from wildodds.game import Game as Game
    from wildodds.hands import Hand as Hand
    from wildodds.hands import evaluate as evaluate
    from wildodds.hands import evaluate_many as evaluate_many
    from wildodds.improving import outs as outs
    from wildodds.outs_table import Outs as Outs
    from wildodds.pay_table import PayTable as PayTable
    from wildodds.result import Result as Result
    from wildodds.result import load_result as load_result
    from wildodds.showdown import Showdown as Showdown
    from wildodds.showdown import rank as rank
    from wildodds.simulation import break_hands as break_hands
    from wildodds.simulation import simulate as simulate
    from wildodds.video import VideoPoker as VideoPoker
    from wildodds.video import video_poker as video_poker
    from wildodds.win_table import BreakHands as BreakHands
    from wildodds.win_table import WinTable as WinTable

# Each name is imported on first use, so that a command loads only what it needs.
_MODULES = {
    "_core": ("score",),
    "catalogue": ("Games", "games"),
    "counting": ("frequencies",),
    "counts": ("Frequencies",),
    "draw_tables": ("Draw", "DrawOdds", "Holds"),
    "drawing": ("draw",),
    "equities": ("equity",),
    "equity_table": ("Equity",),
    "errors": ("CutShort", "WildoddsError", "WildoddsWarning"),
    "formulas.arrivals": ("Chance", "chance"),
    "formulas.blackjack": ("Shoe", "shoe"),
    "formulas.groups": ("DeckOdds", "deck"),
    "formulas.pot_odds": ("PotOdds", "pot"),
    "formulas.waiting": ("LongRun", "long_run"),
    "fuzzing": ("Fuzzed", "fuzz"),
    "game": ("Game",),
    "hands": ("Hand", "evaluate", "evaluate_many"),
    "improving": ("outs",),
    "outs_table": ("Outs",),
    "pay_table": ("PayTable",),
    "result": ("Result", "load_result"),
    "showdown": ("Showdown", "rank"),
    "simulation": ("break_hands", "simulate"),
    "video": ("VideoPoker", "video_poker"),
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
