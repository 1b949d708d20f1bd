"""Equity of ranges beside pokerfast (OMPEval): whole calls from text, on one thread."""

import ctypes
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pokerfast import equity as pokerfast

import wildodds as wo
from harness import Bench, expect, timed

RANGES = {
    "OPEN": "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,76s,ATo+,KTo+,QTo+,JTo",
    "WIDE": "22+,A2s+,K2s+,Q2s+,J5s+,T6s+,96s+,85s+,75s+,64s+,54s,A2o+,K8o+,Q9o+,J9o+,T9o,98o",
    "TIGHT": "66+,A8s+,KTs+,AJo+,KQo",
    "THIRD": "22+,A2s+,K2s+,Q5s+,J7s+,T7s+,97s+,87s,76s,65s,A5o+,K9o+,Q9o+,J9o+,T9o",
}
BOARDS = {
    "before the flop": "",
    "flop": "2c7dJh",
    "turn": "2c7dJh3s",
    "river": "2c7dJh3sKs",
    "one-suit flop": "9h8h4h",
    "paired turn": "TdTc6d5s",
}
_ROUND_SECONDS = 0.1


def _texts(seats: str) -> list[str]:
    return [RANGES.get(seat, seat) for seat in seats.split(" / ")]


def _microseconds(call: Callable[[], float], share: float) -> float:
    started, calls = time.perf_counter(), 0
    while (seconds := time.perf_counter() - started) < _ROUND_SECONDS:
        found, calls = call(), calls + 1
    expect(found, share, within=1e-9)
    return 1e6 * seconds / calls


def _exact(seats: str, street: str, target: float = 1, by: str | None = None) -> Bench:
    hands, board = _texts(seats), BOARDS[street]

    def ours() -> float:
        return wo.equity(hands, board=board, exact=True, by=by, threads=1).players[0].equity

    def theirs() -> float:
        return float(pokerfast.equity(hands, board=board, threads=1)[0])

    share, seconds = timed(theirs)
    return Bench(
        f"Exact, {street}: {seats}{f', by {by}' if by else ''}",
        "µs",
        partial(_microseconds, ours, share),
        target,
        partial(_microseconds, theirs, share),
        "pokerfast",
        rounds=1 if seconds > 5 else 7,
    )


def _sampled(seats: str, street: str, target: float = 1) -> Bench:
    hands, board = _texts(seats), BOARDS[street]
    usual = wo.equity(hands, board=board, deals=1_000_000).players[0].equity

    def ours() -> float:
        found, seconds = timed(lambda: wo.equity(hands, board=board, seconds=0.3, threads=1))
        expect(found.players[0].equity, usual, within=0.005)
        return found.deals / seconds / 1e6

    def theirs() -> float:
        # Only its C entry point tells how many deals it made.
        texts = (ctypes.c_char_p * len(hands))(*map(str.encode, hands))
        shares, deals = (ctypes.c_double * len(hands))(), ctypes.c_uint64()
        arguments = texts, len(hands), board.encode(), b"", 0, 0.0, 1, 0.3, shares
        _, seconds = timed(lambda: pokerfast._load().pf_equity(*arguments, ctypes.byref(deals)))
        expect(shares[0], usual, within=0.02)
        return deals.value / seconds / 1e6

    return Bench(f"Sampled, {street}: {seats}", "M deals/s", ours, target, theirs, "pokerfast", 5)


def _to_margin(game: str, hands: list[str], board: str) -> float:
    def run() -> wo.Equity:
        return wo.equity(hands, game, board=board, seconds=1, threads=1)

    found, seconds = timed(run)
    if len(set(hands)) == 1:
        expect(found.players[0].equity, 1 / len(hands), within=3 * found.players[0].margin)
    return seconds * statistics.fmean((player.margin / 0.001) ** 2 for player in found.players)


def crowded(game: str, shares: Sequence[int], street: str, target: float | None = None) -> Bench:
    """The time to a margin of 0.1 points for seats of these top shares, beside random hands."""
    hands, board = [f"{share}%" for share in shares], BOARDS[street]
    seats = " to ".join(dict.fromkeys((hands[0], hands[-1])))
    name = f"To ±0.1 points, {game}, {street}: {len(hands)} seats of {seats}"
    ours, plain = (partial(_to_margin, game, h, board) for h in (hands, ["random"] * len(hands)))
    return Bench(name, "s", ours, target, plain, "random hands", 3)


def ranges() -> Iterator[Bench]:
    for street, target in (("flop", 25), ("turn", 15), ("river", 5), ("before the flop", 15)):
        yield _exact("OPEN / WIDE", street, target)
    yield _exact("AsKs / WIDE", "flop", 2)
    yield _exact("AsKs / QdQc", "flop", 1.3)
    yield _exact("TIGHT / THIRD", "flop", 15)
    yield _exact("QQ+,AK / JJ,TT,99,AQ / OPEN", "flop")
    yield _sampled("OPEN / WIDE", "before the flop", 4)
    yield _sampled("OPEN / WIDE / WIDE", "before the flop", 3)
    yield _sampled(" / ".join(["OPEN"] * 6), "before the flop")
    yield _sampled("AsKs / WIDE", "flop", 3)
    yield _sampled(" / ".join(["WIDE"] * 6), "river", 1.3)
    yield crowded("holdem", [20] * 9, "before the flop", 0.05)
    yield crowded("holdem", range(10, 28, 2), "before the flop", 0.05)
    yield crowded("holdem", range(10, 28, 2), "river")
    yield crowded("holdem", [40] * 20, "before the flop")


def neighbours() -> Iterator[Bench]:
    """Other ranges, boards and numbers of seats. The peer should be ahead in none."""
    few = ("AsQs / QdQc", "AA / KK", "AsQs / QdQc / 9s8s", "QQ+,AK / JJ,TT,99,AQ", "AA / KK / QQ")
    for street in BOARDS:
        for seats in (*few, "AsQs / WIDE", "AsQs / random"):
            yield _exact(seats, street)
        if BOARDS[street]:
            yield _exact("QQ+,AK / JJ,TT,99,AQ / AsQs", street)
            yield _exact("AA / KK / QQ / 99 / AK", street)
    yield _exact("OPEN / WIDE", "one-suit flop")
    yield _exact("OPEN / OPEN / WIDE", "river")
    yield _exact("AsQs / OPEN / WIDE", "turn")
    for by in ("combo", "class", "card"):
        yield _exact("OPEN / WIDE", "flop", by=by)
    for street in ("before the flop", "flop", "river"):
        for seats in ("AA / KK", "AsQs / QdQc", "OPEN / random", "AsQs / OPEN / WIDE"):
            yield _sampled(seats, street)
        for seat, count in (("QQ+,AK", 4), ("WIDE", 4), ("WIDE", 6)):
            yield _sampled(" / ".join([seat] * count), street)
