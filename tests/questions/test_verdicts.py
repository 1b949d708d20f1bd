"""Call, fold or depends, in spots that any player knows. The oracle plays every deal of each."""

import json
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import brute
import wildodds as wo
from wildodds.cards.notation import read_cards
from wildodds.verify import oracle

# The game, my hand, theirs, the board, the pot, the call, and what to do.
SPOTS = {
    "a flush draw, cheaply": ("holdem", "AhKh", "JdTs", "2h7hJc4s", 100, 20, "call"),
    "a gutshot, for the pot": ("holdem", "6c5d", "AsKd", "Ah9s8d2c", 200, 100, "fold"),
    "a set against a flush": ("holdem", "7c7d", "AhKh", "2h7hJh4s", 100, 20, "call"),
    "an overpair against a set": ("holdem", "AsAd", "7c7d", "2h7hJc4s", 150, 50, "fold"),
    "a wrap": ("omaha", "JcTd7s6h", "AsAdKc2c", "9h8d3s2h", 150, 50, "call"),
    "bare aces against a set": ("omaha", "AsAdKc4c", "9s9dJh6c", "9h8d3s2h", 200, 100, "fold"),
    "top set against a straight": ("omaha", "KsKd4c3c", "JhTd5s5h", "Kh9dQs2h", 100, 20, "call"),
    "a low flush against the nuts": ("omaha", "6h5h9cTd", "AhJh4s4d", "Kh9h2h8s", 100, 5, "fold"),
    "four to a flush": ("stud", "Kh9h4h2hJc7s", "3c8dQsQd5s6c", "", 100, 10, "call"),
    "a small pair against trips": ("stud", "4h4c9sJd2cKh", "QcQsQd5s6c8d", "", 100, 20, "fold"),
    "two pair against aces": ("stud", "9h9c4s4dJc2h", "AcAsKd5s6c8d", "", 40, 20, "call"),
    "an inside straight": ("stud", "5h6c8s9dKc2h", "AcAsQdQs3c4d", "", 60, 20, "fold"),
    "a made eight": ("razz", "As2d4h6c8sKd", "3c5d7h9sTcJd", "", 60, 20, "call"),
    "a rough ten against a six": ("razz", "Ts9d8h7c5sKd", "Ac2c3d4s6hQd", "", 200, 10, "fold"),
    "a wheel draw against a nine": ("razz", "As2d3h4cKsKd", "9c8d6h5s3cQd", "", 100, 20, "call"),
    "a flush draw, for a tenth": ("draw", "Ks9s6s2s 4d", "8c7d6h5c4h", "", 100, 10, "call"),
    "two pair against a straight": ("draw", "KsKd9s9d 2c", "8c7d6h5c4h", "", 30, 10, "fold"),
    "an inside straight draw": ("draw", "QsJd9s8d 2c", "AcAdAh5c4h", "", 40, 10, "fold"),
    "a seven draw against a jack": ("single-draw", "7c5d3h2d Ks", "Js9d6c4h3s", "", 30, 10, "call"),
    "a nine against an eight": ("single-draw", "9c7d4h2d Ks", "8s6d5c3h2s", "", 90, 10, "fold"),
}  # fmt: skip


def sentence(found):
    return " ".join(str(found).split())


def enumerated(game, mine, theirs, board):
    """In a draw game, the last card of my hand goes, and they stand pat."""
    if not game.draw_rounds:
        return brute.equities(game, [mine, theirs], board)[0][0]
    ends = [[[*mine[:-1], card], theirs] for card in brute.cards_of(game, mine + theirs)]
    return float(sum(brute.shares(oracle.showdown(game, end))[0] for end in ends) / len(ends))


@pytest.mark.parametrize("spot", SPOTS)
def test_spots_that_any_player_knows(spot):
    name, mine, theirs, board, pot, call, decision = SPOTS[spot]
    game, price = wo.Game.preset(name), {"pot": pot, "call": call}
    equity = enumerated(game, *map(read_cards, (mine, theirs, board)))
    answers = [wo.pot(equity=equity, **price)]
    if game.draw_rounds:
        asked = {"keep": mine.split()[0], "deals": 400_000, "seed": 1, **price}
        answers.append(wo.equity([mine, f"{theirs} pat"], game, **asked))
    else:
        answers.append(wo.equity([mine, f"{theirs}"], game, board=board, **price))
        answers.append(wo.outs(mine, game, board=board, against=theirs, **price))
    for found in answers:
        within = 0.003 * (pot + call) if game.draw_rounds else 1e-9
        assert found.ev == pytest.approx(equity * (pot + call) - call, abs=within)
        assert found.decision == decision
        assert f"{decision.capitalize()}: " in str(found)


@pytest.mark.parametrize("spot", [spot for spot in SPOTS if "draw" in SPOTS[spot][0]])
def test_draw_gives_the_verdict_that_equity_does(spot):
    name, mine, _, _, pot, call, _ = SPOTS[spot]
    asked = {"keep": mine.split()[0], "pot": pot, "call": call, "deals": 50_000, "seed": 1}
    drawn, dealt = wo.draw(mine, name, **asked), wo.equity([mine], name, **asked)
    assert (drawn.verdict, drawn.ev, drawn.strength) == (dealt.verdict, dealt.ev, dealt.strength)


def on_the_river(hand, board, best):
    """My equity against the best so many of the hands that I do not block, by their own equity."""
    hand, board = read_cards(hand), read_cards(board)
    hands = np.array([*combinations(sorted(set(range(52)) - set(board)), 2)])
    scores = np.array([wo.score([*cards, *board]) for cards in hands.tolist()])
    apart = (hands[:, None, :, None] != hands[None, :, None, :]).all(axis=(2, 3))
    shares = (scores[:, None] > scores) + (scores[:, None] == scores) / 2
    own, me = (shares * apart).sum(1) / 990, hands.tolist().index(sorted(hand))
    own, mine = own[apart[me]], shares[me][apart[me]]
    above, level = (own[:, None] < own).sum(1), (own[:, None] == own).sum(1)
    weights = np.clip((best * 990 - above) / level, 0, 1)
    return (weights * mine).sum() / weights.sum()


@pytest.mark.parametrize(
    ("hand", "board", "pot", "call", "decision"),
    [
        ("4s4d", "AhKc9d7s2h", 20, 10, "depends"),
        ("5h2d", "KhQc2s9dJh", 30, 15, "depends"),
        ("AsQd", "AhKc9d7s2h", 30, 10, "call"),
        ("6s3d", "AhKc9d7s2h", 30, 10, "fold"),
        ("3h4h", "Ah9h7h2hKc", 20, 10, "depends"),
    ],
)
def test_the_bettors_strength_on_a_river(hand, board, pot, call, decision):
    found = wo.equity([hand], board=board, pot=pot, call=call, seed=1)
    assert [row.best for row in found.strength] == [1, 0.75, 0.5, 0.25, 0.1]
    for row in found.strength:
        expected = on_the_river(hand, board, row.best)
        seated = wo.equity([hand, f"best {row.best:.0%}"], board=board)
        assert [row.equity, seated.players[0].equity] == pytest.approx([expected] * 2)
        assert seated.exact and row.ev == pytest.approx(expected * (pot + call) - call)
    assert found.decision == decision
    if decision == "depends":
        least, needed = found.break_even_best, call / (pot + call)
        assert on_the_river(hand, board, least - 0.01) < needed <= on_the_river(hand, board, least)
        share = f"{least:.0%} of their hands or more" if least < 1 else "every hand"
        assert found.verdict.startswith(f"Call if they would bet {share}")


@pytest.mark.parametrize("bettor", ["random", "best 100%", "22+,A2+,K2+", "3c3d"])
def test_a_bettor_of_whom_something_is_said_is_settled(bettor):
    found = wo.equity(["4s4d", bettor], board="AhKc9d7s2h", pot=20, call=10)
    assert (found.strength, found.break_even_best, found.seed) == ((), None, None)
    assert found.decision == ("call" if found.ev >= 0 else "fold")


@pytest.mark.parametrize(
    ("players", "pot", "call", "given", "behind"),
    [
        (9, 15, 10, None, 7),
        (8, 3, 2, None, 6),
        (4, 30, 10, None, 0),
        (8, 16, 2, 3, 3),
        (3, 5, 0, None, 0),
    ],
)
def test_those_behind_pay_to_see_the_showdown(players, pot, call, given, behind):
    found = wo.equity(
        ["AsAh"], players=players, pot=pot, call=call, behind=given, deals=10_000, seed=1
    )
    prize = pot + call * (1 + behind)
    assert (found.behind, found.decision) == (behind, "call")
    assert found.ev == pytest.approx(found.players[0].equity * prize - call)
    assert wo.pot(pot=pot, call=call, behind=behind).required_equity == Fraction(call, prize)
    assert ("behind you" in found.verdict) == bool(behind)


@pytest.mark.parametrize(
    ("pot", "all_in", "decision", "said"),
    [
        (100, False, "depends", "call if this call sees every card, but fold if it buys only the"),
        (100, True, "call", "call: it gains 2.45 on average."),
        (300, False, "call", "call: it gains 17.02 on average, even for the next card alone."),
        (60, False, "fold", "fold: calling loses 11.54 on average, even if this call sees every"),
    ],
)
def test_one_bet_may_buy_only_one_card(pot, all_in, decision, said):
    found = wo.outs("AhKh", board="2h7hJc", to="flush", pot=pot, call=50, all_in=all_in)
    assert found.decision == decision
    assert found.verdict.startswith(f"If you need a flush to win, {said}")
    assert found.ev == pytest.approx((1 - 38 * 37 / 47 / 46) * (pot + 50) - 50)
    assert found.next_card_ev == (None if all_in else pytest.approx(9 / 47 * (pot + 50) - 50))


def test_only_a_hand_that_is_behind_is_priced_for_the_next_card():
    asked = {"board": "2h7hJc", "pot": 100, "call": 60}
    behind, ahead = (
        wo.outs("AhKh", against="JdTs", **asked),
        wo.outs("JdTs", against="AhKh", **asked),
    )
    # Nine hearts, three aces and three kings.
    assert (behind.decision, behind.next_card_ev) == ("depends", pytest.approx(15 / 45 * 160 - 60))
    assert (ahead.decision, ahead.next_card_ev) == ("call", None)


def test_the_strength_table_shows_the_case_that_loses():
    found = wo.outs("AhKh", board="2h7hJc", pot=100, call=50, seed=1)
    assert found.verdict.endswith("or more, or if this call sees every card.")
    assert found.strength[3].next_card_ev < 0 < found.strength[3].ev and "For one card" in str(
        found
    )
    paired = wo.outs("AsKd", board="7h7d2c", pot=100, call=50, seed=1)
    assert all(row.next_card_ev <= row.ev for row in paired.strength)


@pytest.mark.parametrize("board", ["7s6s2d9c", "Ts9sKd2c"])
def test_a_high_hand_takes_the_low_half_only_where_nobody_has_a_low(board):
    found = wo.outs("KsQsJdTh", "omaha-high-low", board=board, to="flush", pot=100, call=20)
    no_low = wo.equity(
        ["KsQsJdTh"], "omaha-high-low", board=board, exact=True
    ).low.no_low_probability
    assert found.ev == pytest.approx(found.by_end * (1 + no_low) / 2 * 120 - 20, abs=0.03)
    assert (no_low == 1) == (board[0] == "T") and "a flush to win high" in found.verdict


def test_making_a_pair_is_not_winning():
    asked = {"board": "9h8h7h", "pot": 100, "call": 25}
    found = wo.outs("3c2d", **asked)
    assert (found.count, found.decision, found.ev) == (6, "fold", wo.equity(["3c2d"], **asked).ev)


def test_before_the_flop_a_call_buys_three_cards():
    found = wo.outs("7c7d", to="three of a kind", pot=100, call=15)
    # A seven, or else three of a rank on the board.
    flopped = 1 - (17296 - 12 * 4) / 19600
    assert found.next_card_ev == pytest.approx(flopped * 115 - 15)
    assert found.verdict.endswith("fold if it buys only the flop.")


@pytest.mark.parametrize(
    ("equity", "said"),
    [
        ("25.2%", "Call: it is close, but it gains 0.8 on average."),
        ("24.8%", "Fold: it is close, but calling loses 0.8 on average."),
        ("25%", "Call or fold: it is so close that calling breaks even."),
        ("25.3%", "Call: it gains 1.2 on average."),
    ],
)
def test_a_call_within_a_hundredth_of_the_bet_is_close(equity, said):
    assert said in sentence(wo.pot(pot=300, call=100, equity=equity))


def test_a_call_within_the_margin_is_close():
    few, many = (
        wo.equity(["AsKs", "QdQc"], pot=130, call=100, deals=n, seed=1) for n in (50, 50_000)
    )
    assert "close" in few.verdict and "close" not in many.verdict


def test_a_verdict_is_saved_and_comes_first(tmp_path, run):
    found = wo.outs("AhKh", board="2h7hJc", pot=100, call=70, seed=1)
    found.save(tmp_path / "saved.json")
    assert wo.load_result(tmp_path / "saved.json") == found
    assert sentence(found).index(found.verdict) < sentence(found).index("Calling 70")
    said = json.loads(
        run("outs AhKh --board 2h7hJc --pot 100 --call 70 --seed 1 --format json").out
    )
    assert said["verdict"] == found.verdict


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("equity AsKs --players 3 --pot 9 --call 3 --behind 2", "takes 4 players, and there are 3"),
        ("outs AhKh --board 2h7hJc --pot 9 --call 3 --all-in --implied 5", "no more can be won"),
        ("equity AsKs --behind 1", "Give pot and call"),
        ("pot --pot 9 --call 3 --behind -1", "behind"),
        ("outs AhKh --board 2h7hJc --all-in", "Give pot and call"),
    ],
)
def test_bad_prices(run, line, cause):
    done = run(line)
    assert done.status == 2 and cause in done.err
