"""From a question about a deal to the engine's sampler for it."""

from wildodds._core import Sampler
from wildodds.engine.running import Run
from wildodds.engine.spot import Breakdown, Deal, Question
from wildodds.engine.strategies import solved


def sampler_for(deal: Deal, question: Question, by: Breakdown, run: Run) -> tuple[Sampler, Run]:
    """With the run for the dealing. Showdowns come after any draws; other questions before them."""
    spot, rounds = deal.spot(), deal.game.draw_rounds
    if rounds and question in ("win_table", "takings"):
        strategy, run = solved(deal.game, len(deal.seats), run)
        spot = spot.drawing(strategy, deal.rounds_left or rounds, deal.keep)
    planning = run._replace(seconds=None)
    if isinstance(by, int):
        return spot.start_sampler(by, planning), run
    return spot.equity_sampler(by, planning) if by else spot.sampler(question, planning), run
