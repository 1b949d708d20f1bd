"""Deals, categories and cards in arrays."""

from collections import Counter

import numpy as np
import pytest

import brute
import wildodds as wo
from wildodds.cards.notation import NAMES
from wildodds.engine.options import BACKENDS
from wildodds.verify import oracle

GAMES = [
    wo.Game.preset("holdem", players=3),
    wo.Game.preset("double-board-omaha"),
    wo.Game.preset("baseball", players=5),
    wo.Game.preset("triple-draw"),
    wo.Game(players=1, hand_size=1, jokers=2, bugs=1, remove="2,3c"),
    wo.Game(players=4, hand_size=13),
    wo.Game(players=30, hand_size=17, decks=12, wild=5),
]


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_deals_are_whole_and_even(game):
    deck, dealt = Counter(brute.cards_of(game)), wo.deal(20_011, game, seed=1)
    cards = game.players * game.hand_size + game.boards * game.board_size
    assert (dealt.shape, dealt.dtype) == ((20_011, cards), np.uint8)
    assert all(Counter(row) <= deck for row in dealt[::97].tolist())
    for column in {0, cards // 2, cards - 1}:
        counts = np.bincount(dealt[:, column], minlength=54)
        assert all(brute.near(counts[c], len(dealt), deck[c] / deck.total()) for c in range(54))


def test_dealt_hands_come_as_often_as_published():
    names = wo.categories_of(wo.evaluate_many(wo.deal(1_000_000, seed=2)[:, 5:]))
    for category, hands in {"one_pair": 1_098_240, "straight": 10_200, "flush": 5108}.items():
        assert brute.near((names == category).sum(), len(names), hands / 2_598_960)


def test_a_seed_deals_the_same_on_any_threads_and_back_end():
    dealt = wo.deal(200_000, "omaha", seed=3, threads=1)
    for backend in BACKENDS:
        assert (
            wo.deal(70_001, "omaha", seed=3, threads=2, backend=backend) == dealt[:70_001]
        ).all()
    assert (wo.deal(100, "omaha", seed=4) != dealt[:100]).any()
    assert (wo.deal(100) != wo.deal(100)).any()
    assert len(np.unique(dealt.view("V13"))) == len(dealt)


def test_dead_cards_are_never_dealt():
    assert set(wo.deal(2000, "holdem", dead="2c As", seed=1).ravel()) == set(range(1, 51))
    assert wo.deal(0, players=3).shape == (0, 15)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: wo.deal(-1), "n must be from 0"),
        (lambda: wo.deal(10**15), "no memory for"),
        (lambda: wo.deal(5, dead="As As"), "As appears more often"),
        (lambda: wo.deal(5, wo.Game(players=4, hand_size=13), dead="As"), "takes 52 cards"),
        (lambda: wo.categories_of([[1 << 24], [5]]), "Row 1 of scores: 5 is no score"),
        (lambda: wo.categories_of([1 << 24, 0]), "Row 1 of scores: 0 is no score"),
        (lambda: wo.categories_of([-1]), "Row 0 of scores"),
        (lambda: wo.categories_of([(1 << 32) + (1 << 24)]), "Row 0 of scores"),
        (lambda: wo.categories_of([0.5]), "must be integers"),
        (lambda: wo.to_numbers(["As Kd", "Qh Qx"]), "Row 1 of cards: 'Qx' is not a card"),
        (lambda: wo.to_numbers(["As Kd", "Qh Qc", "2c"]), "Row 2 of cards has 1 known card,"),
        (lambda: wo.to_numbers(["As ?", "Qh ?"]), "Row 0 of cards has a face-down"),
        (lambda: wo.to_numbers("As ?"), "face-down"),
        (lambda: wo.to_text(np.array([[0, 1], [2, 310]])), "Row 1 of numbers: .* not 310"),
        (lambda: wo.to_text([[0, 1], [2, -1]]), "Row 1 of numbers: .* not -1"),
        (lambda: wo.to_text(np.array([[0.0, 1.5]])), "not float64"),
        (lambda: wo.to_text(54), "not 54"),
        (lambda: wo.to_text([[[0], [1]], [[2], [54]]]), "Row 1 of numbers: .* not 54"),
        (lambda: wo.to_text([[[0], [1]], [[2]]]), "Row 1 of numbers has 1 hand, but row 0 has 2"),
        (lambda: wo.to_numbers(np.array([[["As"], ["2c"]], [["As"], ["2x"]]])), "Row 1 of cards"),
        (lambda: wo.to_text(np.ma.masked_equal([[0, 1], [2, 3]], 3)), "Row 1 of numbers has mask"),
        (lambda: wo.to_text(np.ma.zeros(2, "i1,i1")), "must hold integer card numbers"),
        (lambda: wo.to_numbers(np.array([b"AsKd", b"2c2\xff"])), "Row 1 of cards: .* not a card"),
    ],
)
def test_bad_input_names_its_row(call, cause):
    with pytest.raises(wo.WildoddsError, match=cause):
        call()


@pytest.mark.parametrize(
    ("game", "half", "share"),
    [
        (wo.Game(jokers=4, order="flush>full_house"), None, 0),
        (wo.Game.preset("short-deck"), None, 0),
        (wo.Game.preset("razz"), None, 0),
        (wo.Game.preset("single-draw"), None, 0),
        (wo.Game.preset("badugi"), None, 0),
        (wo.Game.preset("omaha-high-low"), "low", 1),
    ],
    ids=str,
)
def test_categories_are_the_oracles(game, half, share):
    dealt, own = wo.deal(40, game, players=1, seed=5), game.hand_size
    values = [oracle.value(game, row[:own], row[own:], share) for row in dealt.tolist()]
    scores = wo.evaluate_many(dealt, game, half=half)
    assert wo.categories_of(scores, game, half=half).tolist() == [v.category or "" for v in values]
    assert wo.categories_of(scores.reshape(4, 10), game, half=half).shape == (4, 10)
    assert wo.categories_of(int(scores[0]), game, half=half) == (values[0].category or "")


@pytest.mark.parametrize(
    "cards",
    [
        ["As Kd", "Th 2c"],
        ("a♠ k♦", "10H, 2C"),
        [["As", "Kd"], ["Th", "2c"]],
        [[51, 45], (34, 0)],
        np.array(["AsKd", "Th2c"]),
        np.array([b"AsKd", b"Th2c"]),
        np.array(["A♠K♦".encode(), b"Th2c"]),
        memoryview(np.array([[51, 45], [34, 0]])),
        np.array([["As", "Kd"], ["Th", "2c"]], dtype=object),
        np.array([[51, 34], [45, 0]], ">i4").T,
        iter(["AsKd", np.array([34, 0])]),
    ],
    ids=lambda cards: type(cards).__name__,
)
def test_hands_in_any_form_are_the_same_numbers(cards):
    found = wo.to_numbers(cards)
    assert (found.tolist(), found.dtype) == ([[51, 45], [34, 0]], np.uint8)


@pytest.mark.parametrize("kind", [int, float, str, object])
@pytest.mark.parametrize("shape", [(0, 2), (0, 2, 2), (2, 0, 2)])
def test_an_empty_array_keeps_its_shape(shape, kind):
    assert wo.to_numbers(np.empty(shape, kind)).shape == shape


def test_text_and_numbers_go_round():
    assert wo.to_numbers(NAMES).tolist() == wo.to_numbers(" ".join(NAMES)).tolist() == [*range(54)]
    assert (wo.to_text(range(54)), wo.to_text(51), wo.to_text(np.uint8(0))) == (
        " ".join(NAMES),
        "As",
        "2c",
    )
    for game in (wo.Game(jokers=2, bugs=1), wo.Game(players=5)):
        dealt = wo.deal(300, game, seed=1)[:, ::-1]
        texts = wo.to_text(dealt)
        assert texts[7] == " ".join(NAMES[card] for card in dealt[7])
        assert (wo.to_numbers(texts) == dealt).all()
    cube = np.arange(8).reshape(2, 2, 2)
    for form in (cube, cube.tolist(), list(cube), cube.astype(object)):
        assert wo.to_text(form) == [["2c 2d", "2h 2s"], ["3c 3d", "3h 3s"]]
    assert wo.to_text(np.empty((0, 2), int)) == []


@pytest.mark.parametrize("game", [None, "holdem", wo.Game(wild=2)], ids=str)
def test_score_reads_names_and_rows_as_it_does_numbers(game):
    for row in wo.deal(20, wo.Game(players=1, hand_size=7), seed=6):
        names = [NAMES[card] for card in row]
        forms = [row, row.astype(">i8"), row[::-1].copy()[::-1], [*row], names, (*names,)]
        wanted = wo.evaluate_many([row], game)[0]
        assert [wo.score(form, game) for form in forms] == [wanted] * len(forms)
    for bad in (np.array([0, 256 + 4]), np.array([0, 0]), [np.int64(-1)], ["As", "Kx"], [np.True_]):
        with pytest.raises(wo.WildoddsError):
            wo.score(bad, game)


def test_scores_go_in_the_array_that_is_given():
    hands, out = wo.deal(1000, players=1, seed=1), np.zeros(1000, np.uint32)
    assert wo.evaluate_many(hands, out=out) is out
    assert out.tolist() == [wo.score(hand) for hand in hands]


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        (np.zeros(3, np.uint32), r"shape \(2,\)"),
        (np.zeros(2, np.int64), "uint32"),
        ([0, 0], "uint32"),
        (np.zeros(4, np.uint32)[::2], "contiguous"),
        (np.frombuffer(bytes(8), np.uint32), "writable"),
        (None, "share its memory"),
    ],
)
def test_an_array_that_cannot_take_the_scores_is_refused(out, cause):
    hands = np.array([[0, 1], [2, 3]], np.uint32)
    with pytest.raises(wo.WildoddsError, match=cause):
        wo.evaluate_many(hands, out=hands[0] if out is None else out)
