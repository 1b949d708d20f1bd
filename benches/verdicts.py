"""What a verdict costs beside a plain equity, and how much the solved holds lose."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import wildodds as wo
from harness import Bench, expect, timed
from wildodds.cards.notation import names
from wildodds.engine.options import Run
from wildodds.engine.strategies import solved
from wildodds.game.rules import dealing_of

SPOTS = [
    ("holdem", 2, ["AsKs"], ""),
    ("holdem", 2, ["AsKs"], "2h7hJc"),
    ("holdem", 6, ["AsKs"], "2h7hJc"),
    ("stud", 2, ["Kh9h4h2hJc", "? ? Qs Qd 3c"], ""),
    ("dr-pepper", 6, ["Kh9h4h"], ""),
    ("omaha", 2, ["AsKsQdJd"], "2h7hJc"),
    ("omaha", 2, ["AsKsQdJd"], "2h7hJc4s9d"),
    ("five-card-draw", 2, ["KsKd9h5s2c"], ""),
    ("five-card-draw", 6, ["KsKd9h5s2c"], ""),
    ("deuces-wild", 6, ["2c2hJd9s8c"], ""),
]
DRAWN = {
    "deuces wild": wo.Game.preset("deuces-wild"),
    "five-card draw with two jokers": wo.Game.preset("five-card-draw", jokers=2),
    "triple draw": wo.Game.preset("triple-draw"),
}


def _seconds(ask: Callable[..., Any], is_right: Callable[[Any], bool] = bool) -> float:
    answer, seconds = timed(lambda: ask(threads=1))
    expect(is_right(answer), True)
    return seconds


def verdicts() -> Iterator[Bench]:
    for game, players, hands, board in SPOTS:
        name = f"{game}, {players} players: {' / '.join([*hands, board]).strip(' /')}"
        asked = partial(wo.equity, hands, game, players=players, board=board)
        plain = partial(_seconds, partial(asked, exact=False))
        priced = partial(_seconds, partial(asked, pot=100, call=20), lambda it: bool(it.strength))
        yield Bench(f"Priced `equity`: {name}", "s", priced, 1 / 4, plain, "sampled", 5)
        if wo.Game.preset(game).draw_rounds:
            holds = partial(wo.draw, hands[0], game, players=players)
            every = partial(_seconds, holds, lambda it: len(it.holds) == 26)
            yield Bench(f"`draw`: {name}", "s", every, 1 / 4, plain, "`equity`", 5)
    for hand in ("Kh Kd 4s 9c", "Kh Kd 7s 9c"):
        outs = partial(_seconds, partial(wo.outs, hand, "baseball"), lambda it: it.count > 0)
        plain = partial(_seconds, partial(wo.equity, [hand], "baseball"))
        yield Bench(f"`outs`: baseball, {hand}", "s", outs, 1, plain, "`equity`", 5)


def loss(game: wo.Game, hands: int = 1000) -> float:
    """In points: the best hold at a dealt table, less the solved one, on fresh deals."""
    rng, lost = random.Random(1), 0.0
    deck = [card for card, copies in enumerate(dealing_of(game).deck) for _ in range(copies)]
    strategy, _ = solved(game, game.players, Run(1, "auto"))
    for seed in range(hands):
        hand = rng.sample(deck, game.hand_size)
        own = names(strategy.hold(hand, game.draw_rounds))
        best = wo.draw(hand, game, deals=300_000, seed=seed).holds[0].keep
        if sorted(best) != sorted(own):
            fresh = partial(wo.equity, [hand], game, deals=300_000, seed=hands + seed)
            lost += fresh(keep=best).players[0].equity - fresh(keep=own).players[0].equity
    return 100 * lost / hands


def holds() -> Iterator[Bench]:
    for name, game in DRAWN.items():
        for players in (2, 6):
            measure = partial(loss, game.replace(players=players))
            yield Bench(
                f"Loss of the solved hold: {name}, {players} players",
                "points",
                measure,
                0.1,
                rounds=1,
            )
