"""Exact counts, video poker and whole commands, each against a ceiling."""

import math
import subprocess
import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import wildodds as wo
from harness import Bench, expect, timed
from wildodds.verify import oracle

# The hardest that a search turned up: no two suits alike, and every mix of jokers and bugs.
_LOPSIDED = {"decks": 12, "jokers": 4, "bugs": 5, "remove": "2c,3d,4h"}
# Linux only. getrusage would count the memory of the process that started this one.
_PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def _count(game: wo.Game) -> float:
    found, seconds = timed(lambda: wo.frequencies(game))
    expect((found.exact, found.total), (True, math.comb(len(oracle.deck(game)), game.hand_size)))
    return seconds


def megabytes(code: str) -> float:
    program = f"import wildodds as wo; from wildodds import Game; {code}; {_PEAK}"
    peak = int(subprocess.check_output([sys.executable, "-c", program]))
    return peak / 1e3


def counts() -> Iterator[Bench]:
    worst = wo.Game(
        hand_size=20, double_ace_flush=False, order="straight_flush>five_of_a_kind", **_LOPSIDED
    )
    for name, game, ceiling, rounds in (
        ("7 cards, one deck", wo.Game(hand_size=7), 0.1, 5),
        ("7 cards, 12 uneven decks, jokers and bugs", wo.Game(hand_size=7, **_LOPSIDED), 0.1, 5),
        (
            "7 cards, that deck, deuce-to-seven",
            wo.Game(hand_size=7, ranking="deuce-to-seven", **_LOPSIDED),
            0.1,
            5,
        ),
        (
            "7 cards, that deck, natural wins",
            wo.Game(hand_size=7, natural_wins=True, **_LOPSIDED),
            0.1,
            5,
        ),
        ("13 cards, one deck", wo.Game(hand_size=13), 1, 5),
        ("20 cards, that deck, straight flush on top", worst, 20, 1),
    ):
        yield Bench(f"`count`: {name}", "s", partial(_count, game), ceiling, rounds=rounds)
    yield Bench(
        "The same, peak memory",
        "MB",
        partial(megabytes, f"wo.frequencies({worst!r})"),
        2000,
        rounds=1,
    )


def _holds(table: str, hand: str, value: Fraction) -> float:
    found, seconds = timed(lambda: wo.video_poker(hand, pay_table=table))
    expect(found.holds[0].value, value)
    return seconds * 1e3


def _whole_table(table: str, published: float) -> float:
    found, seconds = timed(lambda: wo.video_poker(pay_table=table))
    expect(float(found.return_), published, within=1e-6)
    return seconds


def video_poker() -> Iterator[Bench]:
    yield Bench(
        "Video poker: 32 holds",
        "ms",
        partial(_holds, "jacks-or-better", "AhKhQhJh3h", Fraction(866, 47)),
        20,
    )
    yield Bench(
        "Video poker: 32 holds, deuces wild",
        "ms",
        partial(_holds, "deuces-wild", "AhKhQhJhTh", Fraction(800)),
        20,
    )
    yield Bench(
        "Video poker: all of deuces wild", "s", partial(_whole_table, "deuces-wild", 1.00761961), 1
    )
    peak = partial(megabytes, "wo.video_poker(pay_table='joker-poker')")
    yield Bench("Video poker: peak memory, joker poker", "MB", peak, 200, rounds=1)


def _command(arguments: str, prints: str) -> float:
    command = [sys.executable, "-m", "wildodds", *arguments.split()]
    text, seconds = timed(lambda: subprocess.check_output(command, text=True))
    expect(prints in text, True)
    return seconds


def commands() -> Iterator[Bench]:
    example = "simulate --players 8 --decks 2 --hand-size 5 --wild 5"
    yield Bench("`--help`, whole process", "s", partial(_command, "--help", "simulate"), 0.15)
    yield Bench(
        "The README's example, whole process", "s", partial(_command, example, "three queens"), 0.5
    )
