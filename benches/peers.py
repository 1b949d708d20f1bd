"""Equity beside pokerfast (OMPEval) and poker-equity, on one thread."""

import ctypes
from collections.abc import Iterator
from functools import partial

import poker_equity
from pokerfast import equity as pokerfast

import wildodds as wo
from harness import Bench, expect, timed


def _sampled(game: str, seats: int, deals: int) -> float:
    # The peer values a badugi hand as it is dealt.
    preset = wo.Game.preset(game, draw_rounds=0)
    found, seconds = timed(lambda: wo.equity(["random"] * seats, preset, deals=deals, threads=1))
    expect(found.players[0].equity, 1 / seats, within=0.003)
    return deals / seconds / 1e6


def _pokerfast_sampled(seats: int) -> float:
    # Only its C entry point tells how many deals it made.
    ranges = (ctypes.c_char_p * seats)(*[b"random"] * seats)
    shares, deals, library = (ctypes.c_double * seats)(), ctypes.c_uint64(), pokerfast._load()
    _, seconds = timed(
        lambda: library.pf_equity(
            ranges, seats, b"", b"", 0, 0.0, 1, 0.3, shares, ctypes.byref(deals)
        )
    )
    expect(shares[0], 1 / seats, within=0.005)
    return deals.value / seconds / 1e6


def _poker_equity_sampled(variant: str, cards: int) -> float:
    hands, deals = [" ".join("*" * cards)] * 2, 300_000
    found, seconds = timed(
        lambda: poker_equity.chunk_from_text(variant, hands, samples=deals, threads=1)
    )
    expect(found["players"][0]["equity"], 0.5, within=0.006)
    return deals / seconds / 1e6


def _exact(hands: list[str], share: float, ours: bool, times: int) -> float:
    def once() -> float:
        if ours:
            return wo.equity(hands, exact=True, threads=1).players[0].equity
        return float(pokerfast.equity(hands, threads=1)[0])

    found, seconds = timed(lambda: [once() for _ in range(times)])
    expect(found[0], share, within=1e-9)
    return 1e3 * seconds / times


def equities() -> Iterator[Bench]:
    for seats in (2, 6):
        ours, rival = (
            partial(_sampled, "holdem", seats, 60_000_000 // seats),
            partial(_pokerfast_sampled, seats),
        )
        yield Bench(
            f"Hold'em sampling, {seats} random hands", "M deals/s", ours, 5, rival, "pokerfast"
        )
    for hands, target, times, rounds in (
        (["AsKs", "QdQc"], 2, 20, 7),
        (["QQ+,AKs", "random"], 5, 1, 3),
    ):
        share = pokerfast.equity(hands, threads=0)[0]
        ours, rival = (partial(_exact, hands, share, is_ours, times) for is_ours in (True, False))
        yield Bench(
            f"Exact {hands[0]} against {hands[1]}", "ms", ours, target, rival, "pokerfast", rounds
        )
    for game, variant, cards, target, deals in (
        ("razz", "razz", 7, 4, 10_000_000),
        ("badugi", "badugi", 4, 10, 20_000_000),
        ("short-deck", "short_deck", 2, 4, 20_000_000),
    ):
        ours, rival = (
            partial(_sampled, game, 2, deals),
            partial(_poker_equity_sampled, variant, cards),
        )
        yield Bench(
            f"Sampling {game}, 2 random hands", "M deals/s", ours, target, rival, "poker-equity"
        )
