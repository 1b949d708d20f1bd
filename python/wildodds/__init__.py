"""What wins at my table? Win tables, exact odds and equity for any poker game.

The names in `__all__` are the whole public interface; the modules behind them are not.
"""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from wildodds.cards.notation import Cards as Cards
    from wildodds.engine.arrays import categories_of as categories_of
    from wildodds.engine.arrays import deal as deal
    from wildodds.engine.arrays import evaluate_many as evaluate_many
    from wildodds.engine.options import Progress as Progress
    from wildodds.engine.rows import CardRows as CardRows
    from wildodds.engine.rows import to_numbers as to_numbers
    from wildodds.engine.rows import to_text as to_text
    from wildodds.engine.scores import score as score
    from wildodds.errors import CutShort as CutShort
    from wildodds.errors import WildoddsError as WildoddsError
    from wildodds.errors import WildoddsWarning as WildoddsWarning
    from wildodds.game.changes import GameFields as GameFields
    from wildodds.game.fields import RankingName as RankingName
    from wildodds.game.fields import SplitName as SplitName
    from wildodds.game.game import Game as Game
    from wildodds.game.game import GameLike as GameLike
    from wildodds.questions.count.answer import CategoryCount as CategoryCount
    from wildodds.questions.count.answer import Count as Count
    from wildodds.questions.count.answer import Frequencies as Frequencies
    from wildodds.questions.count.question import frequencies as frequencies
    from wildodds.questions.draw.answer import Draw as Draw
    from wildodds.questions.draw.answer import DrawOdds as DrawOdds
    from wildodds.questions.draw.answer import Hold as Hold
    from wildodds.questions.draw.answer import Holds as Holds
    from wildodds.questions.draw.question import draw as draw
    from wildodds.questions.equity.answer import Equity as Equity
    from wildodds.questions.equity.answer import Player as Player
    from wildodds.questions.equity.many import equity_many as equity_many
    from wildodds.questions.equity.question import equity as equity
    from wildodds.questions.formulas.arrivals import Chance as Chance
    from wildodds.questions.formulas.arrivals import chance as chance
    from wildodds.questions.formulas.blackjack import Shoe as Shoe
    from wildodds.questions.formulas.blackjack import shoe as shoe
    from wildodds.questions.formulas.groups import DeckOdds as DeckOdds
    from wildodds.questions.formulas.groups import deck as deck
    from wildodds.questions.formulas.pot_odds import PotOdds as PotOdds
    from wildodds.questions.formulas.pot_odds import pot as pot
    from wildodds.questions.formulas.waiting import LongRun as LongRun
    from wildodds.questions.formulas.waiting import long_run as long_run
    from wildodds.questions.fuzzed import Fuzzed as Fuzzed
    from wildodds.questions.games import Games as Games
    from wildodds.questions.games import games as games
    from wildodds.questions.outs.answer import NextCard as NextCard
    from wildodds.questions.outs.answer import Outs as Outs
    from wildodds.questions.outs.question import outs as outs
    from wildodds.questions.ranges.answer import RangeDescription as RangeDescription
    from wildodds.questions.ranges.question import describe_range as describe_range
    from wildodds.questions.ranges.range import Range as Range
    from wildodds.questions.ranges.range import RangeLike as RangeLike
    from wildodds.questions.rank.hands import Hand as Hand
    from wildodds.questions.rank.hands import evaluate as evaluate
    from wildodds.questions.rank.showdown import Showdown as Showdown
    from wildodds.questions.rank.showdown import rank as rank
    from wildodds.questions.saved import load_result as load_result
    from wildodds.questions.simulate.answer import BreakHand as BreakHand
    from wildodds.questions.simulate.answer import BreakHands as BreakHands
    from wildodds.questions.simulate.answer import CategoryRate as CategoryRate
    from wildodds.questions.simulate.answer import Rate as Rate
    from wildodds.questions.simulate.answer import WinTable as WinTable
    from wildodds.questions.simulate.question import break_hands as break_hands
    from wildodds.questions.simulate.question import simulate as simulate
    from wildodds.questions.simulate.sheet import Sheet as Sheet
    from wildodds.questions.simulate.sheet import sheet as sheet
    from wildodds.questions.starts.answer import Starts as Starts
    from wildodds.questions.starts.hands import Start as Start
    from wildodds.questions.starts.question import starts as starts
    from wildodds.questions.video_poker.pay_lines import PayLine as PayLine
    from wildodds.questions.video_poker.pay_table import PayTable as PayTable
    from wildodds.questions.video_poker.question import VideoPoker as VideoPoker
    from wildodds.questions.video_poker.question import video_poker as video_poker
    from wildodds.results.result import Result as Result
    from wildodds.text.quantities import Amount as Amount
    from wildodds.verify.fuzzing import fuzz as fuzz

# Each name is imported on first use, so that a command loads only what it needs.
_MODULES = {
    "cards.notation": ("Cards",),
    "engine.arrays": ("categories_of", "deal", "evaluate_many"),
    "engine.options": ("Progress",),
    "engine.rows": ("CardRows", "to_numbers", "to_text"),
    "engine.scores": ("score",),
    "errors": ("CutShort", "WildoddsError", "WildoddsWarning"),
    "game.changes": ("GameFields",),
    "game.fields": ("RankingName", "SplitName"),
    "game.game": ("Game", "GameLike"),
    "questions.count.answer": ("CategoryCount", "Count", "Frequencies"),
    "questions.count.question": ("frequencies",),
    "questions.draw.answer": ("Draw", "DrawOdds", "Hold", "Holds"),
    "questions.draw.question": ("draw",),
    "questions.equity.answer": ("Equity", "Player"),
    "questions.equity.many": ("equity_many",),
    "questions.equity.question": ("equity",),
    "questions.formulas.arrivals": ("Chance", "chance"),
    "questions.formulas.blackjack": ("Shoe", "shoe"),
    "questions.formulas.groups": ("DeckOdds", "deck"),
    "questions.formulas.pot_odds": ("PotOdds", "pot"),
    "questions.formulas.waiting": ("LongRun", "long_run"),
    "questions.fuzzed": ("Fuzzed",),
    "questions.games": ("Games", "games"),
    "questions.outs.answer": ("NextCard", "Outs"),
    "questions.outs.question": ("outs",),
    "questions.ranges.answer": ("RangeDescription",),
    "questions.ranges.question": ("describe_range",),
    "questions.ranges.range": ("Range", "RangeLike"),
    "questions.rank.hands": ("Hand", "evaluate"),
    "questions.rank.showdown": ("Showdown", "rank"),
    "questions.saved": ("load_result",),
    "questions.simulate.answer": ("BreakHand", "BreakHands", "CategoryRate", "Rate", "WinTable"),
    "questions.simulate.question": ("break_hands", "simulate"),
    "questions.simulate.sheet": ("Sheet", "sheet"),
    "questions.starts.answer": ("Starts",),
    "questions.starts.hands": ("Start",),
    "questions.starts.question": ("starts",),
    "questions.video_poker.pay_lines": ("PayLine",),
    "questions.video_poker.pay_table": ("PayTable",),
    "questions.video_poker.question": ("VideoPoker", "video_poker"),
    "results.result": ("Result",),
    "text.quantities": ("Amount",),
    "verify.fuzzing": ("fuzz",),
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
