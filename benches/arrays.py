"""`equity_many` beside pokerfast, and `deal` beside numpy, on one thread."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from pokerfast import equity as pokerfast

import wildodds as wo
from harness import Bench, expect, timed
from ranges import RANGES

# Cards on the board, rows for us, rows for the peer, and the target.
_STREETS = {
    "rivers": (5, 100_000, 1000, 20),
    "turns": (4, 10_000, 400, None),
    "flops": (3, 500, 100, 3),
}


def _spots(rows: int, board: int) -> tuple[np.ndarray, np.ndarray]:
    cards = np.random.default_rng(1).random((rows, 52)).argsort()[:, : 2 + board].astype(np.uint8)
    return cards[:, :2], cards[:, 2:]


def _as_text(rows: np.ndarray) -> list[str]:
    return [row.replace(" ", "") for row in wo.to_text(rows)]


def _ours(hands: Any, boards: Any, first: list[float], within: float = 1e-9, **more: Any) -> float:
    found, seconds = timed(lambda: wo.equity_many(hands, boards, threads=1, **more))
    expect(float(np.abs(found[: len(first)] - first).max()), 0.0, within)
    return 1e6 * seconds / len(hands)


def _theirs(spots: list[tuple[str, str]]) -> float:
    return 1e6 * timed(lambda: pokerfast.equity_vs_random_many(spots))[1] / len(spots)


def _against_random() -> Iterator[Bench]:
    for street, (board, rows, their_rows, target) in _STREETS.items():
        numbers = _spots(rows, board)
        text = [_as_text(cards) for cards in numbers]
        spots = list(zip(*text, strict=True))[:their_rows]
        first, theirs = list(pokerfast.equity_vs_random_many(spots)), partial(_theirs, spots)
        for form, given in {"arrays": numbers, "text": text}.items():
            if form == "arrays" or street == "rivers":
                name, ours = f"`equity_many`, {street}, {form}", partial(_ours, *given, first)
                yield Bench(name, "µs a row", ours, target, theirs, "pokerfast", rounds=7)


def _shuffled_in_numpy(rows: int, cards: int) -> float:
    def work() -> np.ndarray:
        keys = np.random.default_rng(1).random((rows, 52), dtype=np.float32)
        return keys.argsort()[:, :cards].astype(np.uint8)

    return rows / timed(work)[1] / 1e6


def _dealt(rows: int, players: int) -> float:
    cards, seconds = timed(lambda: wo.deal(rows, "holdem", players=players, threads=1))
    expect(float(cards.mean()), 25.5, within=0.05)
    return rows / seconds / 1e6


def arrays() -> Iterator[Bench]:
    yield from _against_random()
    for players in (2, 6):
        ours = partial(_dealt, 2_000_000, players)
        rival = partial(_shuffled_in_numpy, 200_000, 2 * players + 5)
        name = f"`deal`, hold'em, {players} players"
        yield Bench(name, "M deals/s", ours, None, rival, "numpy's `argsort`")


def _one_by_one(tables: list[list[str]], boards: list[str], **more: Any) -> float:
    def work() -> None:
        for table, board in zip(tables, boards, strict=True):
            wo.equity(table, board=board, threads=1, **more)

    return 1e6 * timed(work)[1] / len(boards)


def neighbours() -> Iterator[Bench]:
    """What the peer has no call for, beside a loop over `equity`."""
    for name, game, board, rows, against, deals in (
        ("rivers, a hand each", "holdem", 5, 200_000, None, None),
        ("flops, a hand each", "holdem", 3, 10_000, None, None),
        ("rivers, OPEN", "holdem", 5, 20_000, [RANGES["OPEN"]], None),
        ("flops, OPEN", "holdem", 3, 200, [RANGES["OPEN"]], None),
        ("rivers, two random hands", "holdem", 5, 20, ["random"] * 2, None),
        ("flops, five random hands, 1,000 deals", "holdem", 3, 2000, ["random"] * 5, 1000),
        ("rivers, deuces wild", wo.Game.preset("holdem", wild=2), 5, 20_000, ["random"], None),
        ("Omaha flops, 1,000 deals", "omaha", 3, 2000, ["random"], 1000),
    ):
        cards = wo.deal(rows, game, players=2, seed=1)
        hands, others = np.hsplit(cards[:, :-5], 2)
        boards = cards[:, -5:][:, :board]
        few = range(min(rows, 50))
        tables = [[wo.to_text(hands[i]), *(against or [wo.to_text(others[i])])] for i in few]
        texts = [wo.to_text(boards[i]) for i in few]
        run = {"deals": deals} if deals else {"exact": True}
        first = [
            wo.equity(table, game, board=text, **run).players[0].equity
            for table, text in zip(tables, texts, strict=True)
        ]
        asked = {"against": against or others, "game": game, "deals": deals}
        ours = partial(_ours, hands, boards, first, 0.1 if deals else 1e-9, **asked)
        rival = partial(_one_by_one, tables, texts, game=game, **run)
        yield Bench(f"`equity_many`, {name}", "µs a row", ours, None, rival, "`equity`", rounds=5)
