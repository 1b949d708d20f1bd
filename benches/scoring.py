"""Scores, in arrays and one by one, beside poker-equity, pkrbot and phevaluator, on one thread."""

import timeit
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pkrbot
import poker_equity
from phevaluator.evaluator import evaluate_cards

import wildodds as wo
from harness import Bench, Measure, expect, timed
from wildodds.cards.notation import NAMES


def _random_hands(decks: int, count: int) -> np.ndarray:
    shuffled = (
        np.random.default_rng(1).random((count, 52 * decks), dtype=np.float32).argpartition(7)
    )
    return (shuffled[:, :7] % 52).astype(np.uint8)


def _order(scores: object) -> list[int]:
    return np.unique(np.asarray(scores)[:2000], return_inverse=True)[1].tolist()


def evaluators() -> Iterator[Bench]:
    plain, wild = _random_hands(1, 200_000), wo.Game(decks=2, wild=7)
    texts = ["".join(NAMES[card] for card in hand) for hand in plain.tolist()]
    order = _order([-score for score in poker_equity.score_batch("high", texts[:2000])])

    def theirs() -> float:
        scores, seconds = timed(lambda: poker_equity.score_batch("high", texts))
        expect(_order(-np.array(scores[:2000])), order)
        return len(texts) / seconds / 1e6

    def ours(hands: np.ndarray, game: wo.Game | None = None) -> float:
        scores, seconds = timed(lambda: wo.evaluate_many(hands, game, threads=1))
        expect(
            _order(scores),
            _order([wo.score(h, game) for h in hands[:2000].tolist()]) if game else order,
        )
        return len(hands) / seconds / 1e6

    many = np.tile(plain, (25, 1))
    for form, hands, target in (
        ("uint8", many, 100),
        ("int64", many.astype(np.int64), 100),
        ("columns of a wider array", np.pad(many, [(0, 0), (2, 0)])[:, 2:], None),
        ("only 200,000 rows", plain, None),
    ):
        name = f"`evaluate_many`, 7 cards, {form}"
        yield Bench(name, "M hands/s", partial(ours, hands), target, theirs, "poker-equity")
    wilder = partial(ours, np.tile(_random_hands(2, 200_000), (25, 1)), wild)
    yield Bench(
        "`evaluate_many`, 2 decks, sevens wild", "M hands/s", wilder, 50, theirs, "poker-equity"
    )


def _calls(call: str, hands: list[Any], order: list[int], sign: int = 1) -> float:
    """The call is timed as it is written, with no function around it."""
    names = {"score": wo.score, "pkr": pkrbot.evaluate, "ph": evaluate_cards, "hands": hands}
    names["scores"] = []
    timeit.timeit(f"for hand in hands: scores.append({call})", globals=names, number=1)
    expect(_order(sign * np.array(names["scores"])), order)
    return (
        20
        * len(hands)
        / timeit.timeit(f"for hand in hands: {call}", globals=names, number=20)
        / 1e6
    )


def scores() -> Iterator[Bench]:
    array = _random_hands(1, 2000)
    numbers = array.tolist()
    names = [[NAMES[card] for card in hand] for hand in numbers]
    objects = [[pkrbot.Card(name) for name in hand] for hand in names]
    order = _order([pkrbot.evaluate(hand) for hand in objects])

    def ph(call: str, hands: list[Any]) -> tuple[Measure, str]:
        return partial(_calls, call, hands, order, -1), "phevaluator"

    pkr = partial(_calls, "pkr(hand)", objects, order), "pkrbot"
    for form, hands, rival in (
        ("a list of numbers", numbers, pkr),
        ("a list of strings", names, ph("ph(*hand)", names)),
        ("one string", [" ".join(hand) for hand in names], ph("ph(*hand)", names)),
        ("a uint8 row", list(array), ph("ph(*hand.tolist())", list(array))),
        (
            "an int64 row",
            list(array.astype(int)),
            ph("ph(*hand.tolist())", list(array.astype(int))),
        ),
    ):
        ours = partial(_calls, "score(hand)", hands, order)
        yield Bench(f"`score`, {form}", "M calls/s", ours, 1, *rival)
