import json
import math
import random
from fractions import Fraction

import pytest

import brute
import wildodds as wo
from wildodds.cards.notation import NAMES
from wildodds.verify import oracle


@pytest.mark.parametrize(
    ("hand", "more", "count", "by_end"),
    [
        ("AhKh", {"board": "2h7hJc", "to": "flush"}, 9, Fraction(378, 1081)),
        ("9h8h", {"board": "7h6h2c", "to": "straight"}, 15, 1 - Fraction(32 * 31, 47 * 46)),
        ("AhKh", {"board": "2h7cJd", "to": "flush"}, 0, Fraction(10 * 9, 47 * 46)),
        ("AhKh", {"board": "2h7hJc4s", "to": "flush", "dead": "9h"}, 8, Fraction(8, 45)),
        ("AhKh", {"board": "2h7hJc4s"}, 15, Fraction(15, 46)),
        ("AhKh", {"board": "2h7hJc4s", "against": "JdJs"}, 7, Fraction(7, 44)),
        (
            "AhKh",
            {"board": "2h7hJc4s", "to": "flush", "game": wo.Game.preset("holdem", decks=2)},
            22,
            Fraction(22, 98),
        ),
        ("As2d3c4hKdKs", {"to": "8", "game": wo.Game.preset("razz")}, 16, Fraction(16, 46)),
    ],
)
def test_outs_counted_by_hand(hand, more, count, by_end):
    found = wo.outs(hand, **more)
    assert (found.count, found.next_card, found.by_end) == (
        count,
        Fraction(count, found.unseen),
        by_end,
    )


def test_cards_that_improve_and_still_lose_stand_apart():
    found = wo.outs("AhKh", board="2h7hJc4s", against="JdJs", pot=100, call=20)
    assert {"Jh", "4h", "As"} <= set(found.still_loses)
    assert not set(found.still_loses) & set(found.outs)
    assert found.decision == "fold"


@pytest.mark.parametrize("seed", range(20))
def test_the_default_goal_is_the_oracles(seed):
    game = brute.small_game(seed, 16, hand_size=2, board_size=5, ranking="high")
    cards = random.Random(seed).sample(brute.cards_of(game), 16)
    hand, board = cards[:2], cards[2:5]

    def height(own, shared):
        return oracle.order(game).index(oracle.showdown(game, [own], shared)[0][0].category)

    def improves(more):
        return height(hand, [*board, *more]) > max(height(hand, board), height([], [*board, *more]))

    found = wo.outs(hand, game, board=board)
    assert set(found.outs) == {NAMES[card] for card in cards[5:] if improves([card])}
    assert found.by_end == Fraction(
        sum(n for more, n in brute.draws(cards[5:], 2) if improves(more)), 55
    )


def test_what_a_starting_hand_flops():
    flops = math.comb(50, 3)
    assert wo.outs("9h9s").flop.categories["four_of_a_kind"] == pytest.approx(48 / flops)
    suited = wo.outs("Ah7h").flop
    assert suited.categories["flush"] == pytest.approx(math.comb(11, 3) / flops)
    assert suited.draws["flush_draw"] == pytest.approx(math.comb(11, 2) * 39 / flops)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"board": "2c3c4c5c6c"}, "No cards are to come"),
        ({"to": "flsh"}, "flush"),
        ({"pot": 5}, "call"),
        ({"to": "flush", "against": "2c2d"}, "not both"),
    ],
)
def test_bad_questions(more, cause):
    with pytest.raises(wo.WildoddsError, match=cause):
        wo.outs("AhKh", **more)


def test_a_made_hand_is_not_priced_as_a_draw():
    assert wo.outs("AhKh", board="QhJhTh", pot=100, call=100).ev == 100
    for hand in ("AcKd", "AcQd"):
        found = wo.outs(hand, board="AhKs2c9d", against="random", pot=100, call=20)
        assert (found.decision, found.seed, found.margin) == ("call", None, 0)
    assert wo.outs("5c4d", board="AhAs9cKd", pot=100, call=100).decision == "fold"
    nut_low = {"game": wo.Game.preset("omaha-high-low"), "board": "4h7h8s9s"}
    assert wo.outs("Ac2d3cKd", **nut_low, pot=100, call=50).decision == "call"


def test_a_sampled_price_says_so():
    table = wo.Game.preset("holdem", players=6)
    found = wo.outs("QcQd", table, board="Qh7h2c", pot=100, call=20, deals=50_000, seed=3)
    assert 0 < found.margin < 0.01
    assert "seed 3" in " ".join(str(found).split())


def test_a_low_draw_is_worth_half_the_pot():
    asked = {"game": wo.Game(ranking="high-low"), "to": 8, "pot": 100, "call": 30}
    evs = [wo.outs("2c3d4h7s", dead="Kc", **asked).ev, wo.draw("2c3d4h7sKc", **asked).ev]
    assert evs == pytest.approx([16 / 47 / 2 * 130 - 30] * 2)
    found = wo.outs("2c3d4h7s", dead="Kc", **asked)
    assert (found.priced_by, found.equity) == ("low.by_end", None)


@pytest.mark.parametrize("against", ["JdJs", [37, 39], [[37, 39]], ["Jd Js"]])
def test_one_opponent_in_any_form(against):
    assert wo.outs("AhKh", board="2h7hJc4s", against=against).against == (("Jd", "Js"),)


def test_each_against_is_an_opponent(run):
    done = run("outs AhKh --board 2h7hJc4s --against Jd --against Js --format json")
    assert (json.loads(done.out)["against"], done.err) == ([["Jd"], ["Js"]], "")
    assert wo.outs("AhKh", board="2h7hJc4s", against=["Jd", "Js"]).against == (("Jd", "Js"),)


def test_single_cards_in_stud_may_be_up_cards():
    def against(given):
        return wo.outs("AhKh2h7hJc4s", "stud", against=given).against

    with pytest.raises(wo.WildoddsError, match=r"'Jd Js 3c 3d 5c 9s' for one, or \[\['Jd'\], "):
        against(["Jd", "Js", "3c", "3d", "5c", "9s"])
    assert against("Jd Js 3c 3d 5c 9s") == (("Jd", "Js", "3c", "3d", "5c", "9s"),)


@pytest.mark.parametrize("weights", [{"JdJs": 1, "QcQd": 0.5}, {"JdJs": 1}, {"JJ": 1, "77": 0.5}])
def test_a_mapping_is_one_opponents_range(weights):
    found = wo.outs("AhKh", board="2h7hJc4s", against=weights)
    assert found == wo.outs("AhKh", board="2h7hJc4s", against=wo.Range(weights))
    assert len(found.against) == 1


def test_a_game_with_a_draw_is_not_priced():
    game = wo.Game(draw_rounds=1)
    assert wo.outs("AsKs2s3s", game, to="flush").count == 9
    with pytest.raises(wo.WildoddsError, match="equity or draw"):
        wo.outs("AsKs2s3s", game, to="flush", pot=10, call=1)


@pytest.mark.parametrize("against", [None, "QsQd", "QsQd,7s7d:0.5"])
@pytest.mark.parametrize(
    ("gapped", "plain"),
    [
        (("? 7h Jc 2d", 1), ("7h Jc 2d", 4)),
        (("? 7h Jc 2d", 2), ("7h Jc 2d", 1)),
        (("7h ? ? Jc", 4), ("7h Jc", 2)),
    ],
)
def test_a_gap_in_the_board_does_not_move_its_wild_card(gapped, plain, against):
    def answer(board, place):
        game = wo.Game(hand_size=2, board_size=4, wild_board=place)
        found = wo.outs("AhKh", game, board=board, against=against)
        return found.now, [(c.card, c.makes, c.effect, round(c.ahead or 0, 9)) for c in found.cards]

    assert answer(*gapped) == answer(*plain)


def test_to_takes_a_hand_as_the_tables_name_it():
    found = wo.outs("QhQd", board="8c7s2d", to="three queens")
    assert set(found.outs) == {"Qc", "Qs"}
    assert wo.outs("QhQd", board="8c7s2d", to="three kings").count == 0
