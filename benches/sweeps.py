"""Two Omaha ranges exactly, and making a `Range` from weights: whole calls, on one thread."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import wildodds as wo
from harness import Bench, expect, timed
from ranges import BOARDS, RANGES

_CALLS = 200


def _omaha(game: str, seats: str, street: str, target: float | None = None, **rules: str) -> Bench:
    preset = wo.Game.preset(game, **rules)
    ask = partial(wo.equity, seats.split(" / "), preset, board=BOARDS[street], threads=1)
    usual = ask(deals=1_000_000).players[0].equity

    def milliseconds(**options: int) -> float:
        found, seconds = timed(lambda: ask(**options))
        expect(found.players[0].equity, usual, within=0.005)
        return 1e3 * seconds

    ours, rival = partial(milliseconds, exact=True), partial(milliseconds, deals=1_000_000)
    name = f"Exact {game}{' with wilds' * bool(rules)}, {street}: `{seats}`"
    return Bench(name, "ms", ours, target, rival, "a million deals", 5)


def _from_weights() -> float:
    rows = np.random.default_rng().random((_CALLS, 1326))
    held, seconds = timed(lambda: [wo.Range(row) for row in rows])
    expect(held[-1]["AsAh"], float(rows[-1, -1]))
    return 1e6 * seconds / _CALLS


def _river() -> float:
    ask = partial(wo.equity, [RANGES["OPEN"], RANGES["WIDE"]], board=BOARDS["river"], threads=1)
    found, seconds = timed(lambda: [ask() for _ in range(_CALLS)])
    expect(found[-1].exact, True)
    return 1e6 * seconds / _CALLS


def sweeps() -> Iterator[Bench]:
    yield _omaha("omaha", "10% / 20%", "river", 1)
    yield _omaha("omaha", "10% / 20%", "turn")
    yield _omaha("omaha", "10% / random", "river")
    yield _omaha("omaha", "AA** / KK**, QQ**@50", "river", wild="2")
    yield _omaha("omaha-high-low", "A2** / random", "river")
    yield _omaha("omaha-5", "AA*** / KK***", "river")
    yield _omaha("omaha-6", "AA**** / KK****", "river")
    yield Bench("`Range` from 1,326 weights", "µs", _from_weights, 1, _river, "OPEN / WIDE, river")
