import random
from fractions import Fraction
from itertools import permutations, product

import pytest

import brute
import wildodds as wo
from wildodds.cards.notation import read_cards
from wildodds.game.rules import dealing_of
from wildodds.questions.ranges.combos import ways
from wildodds.verify import oracle

HOLDEM = wo.Game.preset("holdem")
SHAPES = [
    {"hand_size": 2, "board_size": 5},
    {"hand_size": 2, "board_size": 4, "players": 3},
    {"hand_size": 3, "board_size": 4, "use_hole": 2},
    {"hand_size": 5},
    {"hand_size": 3, "board_size": 3, "wild_lowest": "hand"},
]


@pytest.mark.parametrize(
    ("hands", "game", "equity"),
    [
        # As published with OMPEval and cardrank, or as poker-equity gives them.
        (["Jc5c", "QdTd"], "holdem", 0.3552435782),
        (["AA", "KK"], "holdem", 0.8194605047),
        (["AA,KK", "KK,QQ", "QQ,AA"], "holdem", 0.4564136883),
        (["AsAhKdQd", "JcTc9h8h"], "omaha", 0.5548734448),
        (["AsKs", "QdQc"], "short-deck", 0.5427732202),
    ],
)
def test_published_equities(hands, game, equity):
    found = wo.equity(hands, wo.Game.preset(game))
    assert found.exact
    assert found.players[0].equity == pytest.approx(equity, abs=1e-9)


@pytest.mark.parametrize("seed", range(60))
def test_exact_and_sampled_agree_with_the_oracle(seed):
    game, rng = brute.small_game(seed, 13, **SHAPES[seed % 5]), random.Random(seed)
    cards = rng.sample(brute.cards_of(game), 13)
    hidden = [0, rng.choice([0, 1]), 0] if game.board_size else [3, 1]
    hands = [[cards.pop() for _ in range(game.hand_size - n)] for n in hidden[: game.players]]
    board = [cards.pop() for _ in range(max(game.board_size - 4 + hidden[1], 0))]
    equities, wins, deals = brute.equities(game, hands, board)
    exact = wo.equity(hands, game, board=board)
    assert (exact.exact, exact.deals) == (True, deals)
    assert [p.equity for p in exact.players] == pytest.approx(equities)
    assert [p.win for p in exact.players] == pytest.approx(wins)
    for player, equity in zip(
        wo.equity(hands, game, board=board, deals=50_000, seed=1).players, equities, strict=True
    ):
        assert abs(player.equity - equity) <= 2.5 * player.margin


@pytest.mark.parametrize("seed", range(10))
def test_up_cards_are_dealt_round_by_round(seed):
    rule = {"follow": "A"} if seed % 2 else {"extra_card": "A"}
    game = brute.small_game(seed, 13, hand_size=5, up_cards="4,5", **rule)
    cards = random.Random(seed).sample(brute.cards_of(game), 13)
    # The unknown cards are three up cards, and the two that are left for extras.
    shares = [
        brute.shares(oracle.showdown(game, [[*cards[:4], a], [*cards[4:7], b, c]], [], pool))[0]
        for a, b, c, *pool in permutations(cards[8:])
    ]
    for how in ({"exact": True}, {"deals": 100_000, "seed": 1}):
        player = wo.equity([cards[:4], cards[4:7]], game, dead=cards[7:8], **how).players[0]
        assert abs(player.equity - sum(shares) / len(shares)) <= 2.5 * player.margin + 1e-12


@pytest.mark.parametrize("decks", [1, 2])
def test_weighted_ranges_are_dealt_jointly(decks):
    game, board = HOLDEM.replace(decks=decks, wild=9), read_cards("As 9d 7s 2s Kh")
    texts = ["AA,KK:0.25", "AKs,AA:0.5", "KK,A9s:0.1"]
    total, won = 0, 0
    for picks in product(*(wo.Range(text, game).items() for text in texts)):
        left, weight = list(dealing_of(game).deck), Fraction(1)
        for card in board:
            left[card] -= 1
        picks = [(read_cards(hand), share) for hand, share in picks]
        for combo, share in picks:
            weight *= Fraction(share) * ways(combo, left)
            for card in combo:
                left[card] = max(left[card] - 1, 0)
        if weight:
            won += (
                weight
                * brute.shares(oracle.showdown(game, [combo for combo, _ in picks], board))[0]
            )
            total += weight
    assert wo.equity(texts, game, board=board).players[0].equity == pytest.approx(
        float(won / total)
    )
    sampled = wo.equity(texts, game, board=board, deals=400_000, seed=1).players[0]
    assert abs(sampled.equity - won / total) <= 2.5 * sampled.margin


@pytest.mark.parametrize(("text", "seats"), [("QQ+,AK", 6), ("10%", 9), ("A2+", 4)])
def test_ranges_that_block_favour_no_seat(text, seats):
    for player in wo.equity([text] * seats, deals=60_000, seed=1).players:
        assert abs(player.equity - 1 / seats) <= 2.5 * player.margin


def test_margins_cover_the_exact_value_95_percent_of_the_time():
    hands, board = ["AhKh", "QQ,JTs", "7c7d"], "2h 7h Jc"
    exact = wo.equity(hands, board=board).players[0].equity
    sampled = [
        wo.equity(hands, board=board, deals=2000, seed=seed).players[0] for seed in range(600)
    ]
    assert brute.near(
        sum(abs(p.equity - exact) <= p.margin for p in sampled), 600, 0.95, sigmas=2.5
    )


def test_several_decks_weight_combinations_by_their_copies():
    players = wo.equity(["AA", "KQs", "2c2d"], HOLDEM.replace(decks=2), deals=1).players
    assert [player.combos for player in players] == [8 * 7 // 2, 4 * 2 * 2, 1]


@pytest.mark.parametrize(
    ("hands", "more", "cause"),
    [
        (["AsKs", "QQ+,AXs"], {}, "AXs"),
        (["AKs-52o"], {}, "AKs-52o"),
        (["AAs"], {}, "AAs"),
        (["QQ:2"], {}, "QQ:2"),
        (["AA"] * 3, {}, "together: 'AA'"),
        (["A2+"] * 5, {"deals": 100}, "together"),
        (["AsAh", "AA"], {"dead": "Ad"}, "nothing of the range 'AA'"),
        (["AsKs", "AsQs"], {}, "As appears"),
        (["AsKsQs"], {}, "hand_size"),
        (["As", "Ks"], {}, "As Ks"),
        (["AsKs"], {"board": "2c3c4c5c6c7c"}, "board_size"),
        (["random"] * 6, {"exact": True}, "would take"),
        (["AsKs"], {"exact": True, "deals": 5}, "exact"),
        (["random"] * 24, {}, "53.*52"),
    ],
)
def test_bad_tables_name_their_cause(hands, more, cause):
    with pytest.raises(wo.WildoddsError, match=cause):
        wo.equity(hands, **more)


def test_scoops_quarters_and_the_price():
    game = wo.Game.preset("omaha-high-low")
    found = wo.equity(["As2sKdKc", "Ah2hQdQc"], game, board="3c 4d 8h Ks 9c", pot=100, call=20)
    assert [(p.win, p.quarter, p.equity) for p in found.players] == [(0, 0, 0.75), (0, 1, 0.25)]
    assert (found.low.no_low_probability, found.ev, found.decision) == (0, 70, "call")


@pytest.mark.parametrize("tiny", ["1e-9", "1e-30", "1e-99"])
@pytest.mark.parametrize("board", ["", "2c 7d Jh", "2c 7d Jh 3s 9s"])
def test_tiny_weights_count_in_full_where_the_heavy_hands_are_blocked(tiny, board):
    def first(*hands):
        return wo.equity(hands, board=board, exact=True).players[0].equity

    assert first("AsAh", f"AsKs,KK:{tiny},72o:{tiny}") == pytest.approx(
        first("AsAh", "KK,72o"), abs=1e-11
    )
    # The heavy hands block each other, so each meets only the other's light hand.
    mixed = (first("AsAh", "QsQh") + first("KsKh", "AsAd")) / 2
    assert first(f"AsAh,KsKh:{tiny}", f"AsAd,QsQh:{tiny}") == pytest.approx(mixed, abs=1e-8)


@pytest.mark.parametrize(
    ("hand", "outs"),
    [("AhKh", 9 + 6), ("9h8h", 9 + 3), ("AsKs", 6)],  # hearts; then overcards, or other tens
)
def test_a_call_that_breaks_even_is_a_call(hand, outs):
    def priced(pot):
        return wo.equity([hand, "QsQd"], board="2h7hJc4s", pot=pot, call=outs)

    even = priced(44 - outs)
    assert (even.decision, even.ev) == ("call", 0) and "breaks even" in str(even)
    assert priced(44 - outs - Fraction(1, 10**6)).decision == "fold"


def test_no_pot_is_worth_a_call_when_drawing_dead():
    assert wo.equity(["3c2d", "AhKh"], board="QhJhTh", pot=10**15, call=1).decision == "fold"


@pytest.mark.parametrize("rules", [{}, {"wild": "2", "decks": 2}, {"ranking": "high-low"}])
@pytest.mark.parametrize("hands", [["AsKs", "QdQc"], ["AsKs", "QdQc", "9h8h"]])
def test_known_hands_have_one_answer_however_they_are_written(rules, hands):
    game = wo.Game.preset("holdem", **rules)
    together, apart = (
        wo.equity(seats, game, board="2c7dJh", dead="3s").to_dict() | {"seconds": 0}
        for seats in (hands, [[hand[:2], hand[2:]] for hand in hands])
    )
    assert together == apart
