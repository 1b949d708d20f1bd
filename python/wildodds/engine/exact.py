"""Exact answers: by going through every deal, or by a fold where there are too many."""

from wildodds.cards.notation import BUG
from wildodds.engine.records import CellCounts
from wildodds.engine.running import Run
from wildodds.engine.spot import Deal
from wildodds.errors import WildoddsError
from wildodds.game.compiling import dealing_of, rules_of
from wildodds.game.game import Game
from wildodds.limits import LONGEST_COUNT
from wildodds.text.figures import duration

# In estimated seconds on one thread: what to enumerate before trying the fold, and what to
# enumerate rather than sample.
_QUICK, WORTH_WAITING = 0.08, 8


def exact_cells(deal: Deal, run: Run, patience: float = LONGEST_COUNT) -> CellCounts | None:
    """The cells of all the seats, unless counting them would take longer than `patience`."""
    spot, rules = deal.spot(), rules_of(deal.game)
    enumerator = spot.enumerator(patience)
    # A high hand is folded once for each mix of wilds and bugs, so bugs make it slower.
    quick = _QUICK * (1 if rules.shares[0].is_low else 1 + min(rules.dealing.deck[BUG], 3))
    counts = spot.fold(run) if enumerator.seconds > min(quick, patience) else None
    if counts is None and enumerator.seconds <= patience:
        counts = enumerator.count("cells", run)
    return counts and CellCounts.read(counts)


def one_hand(game: Game) -> Deal:
    """The smallest random deal in which a hand comes as often as at the whole table."""
    own, played = game.use_hole, game.hand_size + game.board_size + dealing_of(game).most_extras
    if own == game.hand_size and played == game.cards_played:
        game = game.replace(use_hole=None)  # every card plays, so none need be told from the board
    return Deal.at_random(game, game.players if dealing_of(game).seats_interact else 1)


def too_large(what: str, seconds: float, fix: str) -> WildoddsError:
    return WildoddsError(f"{what} would take {duration(seconds)}. {fix}")
