"""Scores, in arrays and one by one, beside poker-equity and pkrbot, on one thread."""

import timeit
from collections.abc import Iterator
from functools import partial

import numpy as np
import pkrbot
import poker_equity

import wildodds as wo
from harness import Bench, expect, timed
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
    for kind in (np.uint8, np.int64):
        name = f"`evaluate_many`, 7 cards, {kind.__name__}"
        yield Bench(
            name, "M hands/s", partial(ours, many.astype(kind)), 100, theirs, "poker-equity"
        )
    wilder = partial(ours, np.tile(_random_hands(2, 200_000), (25, 1)), wild)
    yield Bench(
        "`evaluate_many`, 2 decks, sevens wild", "M hands/s", wilder, 50, theirs, "poker-equity"
    )

    def calls(function: object, hands: list[list[object]]) -> float:
        expect(_order([function(hand) for hand in hands]), order)
        loop = timeit.Timer("for hand in hands: function(hand)", globals=locals())
        return 200 * len(hands) / loop.timeit(200) / 1e6

    numbers = plain[:2000].tolist()
    cards = [[pkrbot.Card(NAMES[card]) for card in hand] for hand in numbers]
    yield Bench(
        "`score`, one call on 7 cards",
        "M calls/s",
        partial(calls, wo.score, numbers),
        1,
        partial(calls, pkrbot.evaluate, cards),
        "pkrbot",
    )
