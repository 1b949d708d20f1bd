"""Omaha beside poker-equity on one thread: random hands, ranges, and what is near them."""

from collections.abc import Iterator
from functools import partial

import poker_equity

import wildodds as wo
from exact import megabytes
from harness import Bench, expect, timed
from ranges import crowded

_VARIANTS = {
    "omaha": "omaha",
    "omaha-5": "omaha_five",
    "omaha-6": "omaha_six",
    "omaha-high-low": "omaha_hi_lo",
}


def _ours(game: str, hands: list[str], board: str, share: float) -> float:
    deals = 20_000_000 // len(hands)
    found, seconds = timed(lambda: wo.equity(hands, game, board=board, deals=deals, threads=1))
    expect(found.players[0].equity, share, within=0.01)
    return deals / seconds / 1e6


def _peer(game: str, hands: list[str], board: str, deals: int) -> float:
    size = wo.Game.preset(game).hand_size
    spaced = [" ".join("*" * size if hand == "random" else hand) for hand in hands]
    found = poker_equity.chunk_from_text(_VARIANTS[game], spaced, board, samples=deals, threads=1)
    return float(found["players"][0]["equity"])


def _rival(game: str, hands: list[str], board: str) -> float:
    deals = 200_000 // len(hands)
    return deals / timed(lambda: _peer(game, hands, board, deals))[1] / 1e6


def omaha() -> Iterator[Bench]:
    for game, hands, board, target in (
        ("omaha", ["random"] * 2, "", 30),
        ("omaha-6", ["random"] * 2, "", 50),
        ("omaha-high-low", ["random"] * 2, "", 20),
        ("omaha", ["AA**", "random"], "", 15),
        ("omaha-5", ["random"] * 2, "", None),
        ("omaha", ["random"] * 6, "", None),
        ("omaha", ["AA**", "KK**"], "", None),
        ("omaha", ["AA**", "JT98"], "Th9h2c", None),
        ("omaha-6", ["AA****", "random"], "", None),
    ):
        ours = partial(_ours, game, hands, board, _peer(game, hands, board, 200_000))
        seats = " / ".join(f"`{hand}`" for hand in hands) if hands[0] != "random" else ""
        name = f"{game}: {seats or f'{len(hands)} random hands'}{' on a flop' * bool(board)}"
        rival = partial(_rival, game, hands, board)
        yield Bench(name, "M deals/s", ours, target, rival, "poker-equity", 5)
    yield crowded("omaha", [20] * 6, "before the flop", 0.01)
    yield crowded("omaha", range(5, 35, 5), "before the flop", 0.01)
    yield crowded("omaha", range(5, 35, 5), "river")
    yield crowded("omaha", [20] * 9, "before the flop")
    wide = "wo.equity(['ds', 'random !AA', 'AA****', '******ss'], 'omaha-6', deals=10_000)"
    yield Bench(
        "Peak memory: four ranges of six cards", "MB", partial(megabytes, wide), 300, rounds=1
    )
