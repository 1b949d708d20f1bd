"""From a question about a deal to the engine's sampler for it."""

import time
from typing import Any

from wildodds._core import Opponent, Sampler
from wildodds.engine.options import Run
from wildodds.engine.spot import Breakdown, Deal, Question, plan_of
from wildodds.engine.strategies import solved


def _draws(deal: Deal) -> dict[str, Any]:
    return {"left": deal.rounds_left, "keeps": [seat.keep for seat in deal.seats]}


def sampler_for(deal: Deal, question: Question, by: Breakdown, run: Run) -> tuple[Sampler, Run]:
    """With the run for the dealing. Only showdowns and aims come after the seats' choices."""
    started, spot = time.perf_counter(), deal.spot(run.stage(0, 0).with_grace())
    if plan_of(deal.game).has_choices and (question in ("win_table", "takings") or deal.aim):
        strategy, rest = solved(deal.game, deal.aim or len(deal.seats), run.since(started))
        run = run._replace(progress=rest.progress)
        spot = spot.playing(strategy, _draws(deal))
    planning = run.stage(0, 0).with_grace().since(started)
    if isinstance(by, int):
        return spot.start_sampler(by, planning), run
    return spot.equity_sampler(by, planning) if by else spot.sampler(question, planning), run


def opponent(deal: Deal, seat: int, run: Run) -> Opponent:
    has_choices = plan_of(deal.game).has_choices
    strategy = solved(deal.game, len(deal.seats), run)[0] if has_choices else None
    return Opponent(deal.spot(run), seat, strategy, _draws(deal))
