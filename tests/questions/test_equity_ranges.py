"""Each exact method for ranges against the oracle, and the breakdowns and outs built on them."""

import random
import re
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations, product
from math import comb, prod

import pandas
import pytest

import brute
import wildodds as wo
from wildodds.cards.notation import NAMES, read_cards
from wildodds.engine.known_cards import read_deal
from wildodds.engine.options import Run
from wildodds.questions.ranges.seats import read_seated
from wildodds.verify import oracle

HOLDEM = wo.Game.preset("holdem")
OPEN = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,76s,ATo+,KTo+,QTo+,JTo"


def name(hand):
    return NAMES[max(hand)] + NAMES[min(hand)]


def small_spot(seed, seats, to_come):
    """A game with copies and wilds, a board, and for each seat a few weighted hands."""
    rng, size = random.Random(seed), 3 + seed % 2
    game = brute.small_game(seed, 11, hand_size=2, board_size=size, players=seats)
    board = rng.sample(brute.cards_of(game), size - to_come)
    hands = sorted(set(combinations(sorted(brute.cards_of(game, board)), 2)))
    weights = rng.choice([[1], [1, 0.5, 0.25], [1, 0.37, 0.01], [1, 0.123456789, 1e-7]])
    some = min(len(hands), 14 // seats)
    ranges = [{name(h): rng.choice(weights) for h in rng.sample(hands, some)} for _ in range(seats)]
    return game, board, ranges


def showdowns(game, board, ranges, to_come):
    """Each deal's weight, hands, new shared cards and values."""
    for (*hands, more), ways in brute.deals(
        brute.cards_of(game, board), [2] * len(ranges) + [to_come]
    ):
        weight = Fraction(ways)
        for hand, held in zip(hands, ranges, strict=True):
            weight *= Fraction(held.get(name(hand), 0))
        if weight:
            yield weight, hands, more, oracle.showdown(game, hands, [*board, *more])


def mean(pairs):
    return float(sum(w * x for w, x in pairs) / sum(w for w, _ in pairs))


@pytest.mark.parametrize("seed", range(48))
def test_every_method_agrees_with_the_oracle(seed):
    seats, to_come = (3, seed % 2) if seed % 4 == 3 else (2, seed % 3)
    game, board, ranges = small_spot(seed, seats, to_come)
    dealt = list(showdowns(game, board, ranges, to_come))
    if not dealt:
        with pytest.raises(wo.WildoddsError, match="together"):
            wo.equity(ranges, game, board=board)
        return
    run = Run.read({})
    table = [read_seated(game, held, 1, run).seat for held in ranges]
    spot = read_deal(game, table, board, ()).spot()
    covers = {"enumeration": True, "sweep": seats == 2, "grid": game.ranking != "high-low"}
    for method, is_covered in covers.items():
        solver = spot.solver(None, 10, method)
        assert solver.method == (method if is_covered else "enumeration")
        for seat, found in enumerate(solver.solve(run).seats):
            shares = [(weight, brute.shares(values)[seat]) for weight, _, _, values in dealt]
            assert found.pot.equity == pytest.approx(mean(shares), abs=1e-10)
            assert found.pot.win == pytest.approx(mean([(w, s == 1) for w, s in shares]), abs=1e-10)
            for category, chance in found.categories[0].items():
                ends = [(w, values[seat][0].category == category) for w, _, _, values in dealt]
                assert chance == pytest.approx(mean(ends), abs=1e-10)
                assert bool(chance) == bool(mean(ends))

    by_combo, by_card = defaultdict(list), defaultdict(list)
    for weight, hands, more, values in dealt:
        by_combo[name(hands[0])].append((weight, brute.shares(values)[0]))
        for card in more:
            by_card[NAMES[card]].append((weight / to_come, brute.shares(values)[0]))
    total = sum(deal[0] for deal in dealt)
    for by, expected in (("combo", by_combo), ("card", by_card))[: 1 + bool(to_come)]:
        found = getattr(wo.equity(ranges, game, board=board, by=by), f"by_{by}")
        assert found.keys() == expected.keys()
        for key, pairs in expected.items():
            assert found[key].equity == pytest.approx(mean(pairs), abs=1e-9)
            assert found[key].weight == pytest.approx(float(sum(w for w, _ in pairs) / total))


@pytest.mark.parametrize("seed", range(16))
def test_the_sweep_of_omaha_ranges_agrees_with_the_oracle(seed):
    rng, size, to_come = random.Random(seed), 4 + seed % 3, seed % 2
    rules = [{}, {"ranking": "high-low"}, {"wild": "2"}, {"jokers": 2}][seed // 2 % 4]
    game = wo.Game.preset("omaha", hand_size=size, remove="6,7,9,T,J,Q", **rules)
    cards = brute.cards_of(game)
    rng.shuffle(cards)
    board, left = cards[: 5 - to_come], cards[5 - to_come :]
    # The first hands never clash, and both seats have the second.
    first, second = left[:size], left[size : 2 * size]
    ranges = [
        {
            tuple(sorted(hand)): rng.choice([1, 0.37, 0.123456789])
            for hand in [own, second, *(rng.sample(left, size) for _ in range(4))]
        }
        for own in (first, second)
    ]
    dealt = []
    for hands in product(*ranges):
        weight, rest = Fraction(1), Counter(left)
        for hand, held in zip(hands, ranges, strict=True):
            weight *= Fraction(held[hand]) * prod(
                comb(rest[c], n) for c, n in Counter(hand).items()
            )
            rest -= Counter(hand)
        for more in combinations(rest.elements(), to_come) if weight else ():
            dealt.append((weight, oracle.showdown(game, hands, [*board, *more])))
    run = Run.read({})
    table = [read_seated(game, held, 1, run).seat for held in ranges]
    solver = read_deal(game, table, board, ()).spot().solver(None, 10, "sweep")
    assert solver.method == "sweep"
    for seat, found in enumerate(solver.solve(run).seats):
        shares = [(weight, brute.shares(values)[seat]) for weight, values in dealt]
        assert found.pot.equity == pytest.approx(mean(shares), abs=1e-10)
        assert found.pot.win == pytest.approx(mean([(w, s == 1) for w, s in shares]), abs=1e-10)
        for category, chance in found.categories[0].items():
            ends = [(weight, values[seat][0].category == category) for weight, values in dealt]
            assert chance == pytest.approx(mean(ends), abs=1e-10)


@pytest.mark.parametrize(
    ("game", "hands", "board"),
    [
        ("omaha", ["10%", "20%"], "2c7dJh3s"),
        ("omaha-high-low", ["A2**", "random"], "4c7dJh3s8s"),
        ("omaha-5", ["AA***, KK***@40", "JT9**"], "2c7dJh3sKs"),
    ],
)
def test_omaha_ranges_are_exact_unasked_from_the_turn(game, hands, board):
    exact = wo.equity(hands, game, board=board)
    sampled = wo.equity(hands, game, board=board, deals=400_000, seed=1).players[0]
    assert exact.exact
    assert exact.players[0].equity == pytest.approx(sampled.equity, abs=2 * sampled.margin)


def test_a_class_is_its_own_range():
    found = wo.equity([OPEN, "TT+,AQ+"], board="2c7dJh", by="class").by_class
    assert len(found) == 13 + (12 + 4 + 3 + 2 + 4) + (4 + 3 + 2 + 1)  # pairs, suited, offsuit
    for one in ("AA", "AKs", "AKo", "JTo", "76s"):
        alone = wo.equity([one, "TT+,AQ+"], board="2c7dJh").players[0].equity
        assert found[one].equity == pytest.approx(alone)


def test_jokers_have_classes_beside_the_grid():
    found = wo.equity(["random", "AA"], HOLDEM.replace(jokers=2), board="2c7dJh3s", by="class")
    assert len(found.by_class) == 169 + 13 + 1
    assert "JokerA" in str(found) and "JokerJoker" in str(found)


@pytest.mark.parametrize("game", ["omaha", "omaha-high-low"])
def test_any_game_with_a_board_breaks_down_by_card(game):
    hands, board = ["AsAh2d3d", "JcTc9h8h"], "7c 6d Kd"
    for card, found in wo.equity(hands, game, board=board, by="card").by_card.items():
        after = wo.equity(hands, game, board=f"{board} {card}").players[0].equity
        assert (found.equity, found.weight) == pytest.approx((after, 1 / 41))


def test_a_breakdown_changes_no_sample_and_travels_to_workers():
    asked = {"hands": [OPEN, "QQ+", "random"], "deals": 300_000, "seed": 4}
    found = wo.equity(**asked, by="class")
    assert found.players == wo.equity(**asked).players
    with ThreadPoolExecutor(2) as workers:
        assert wo.equity(**asked, by="class", executor=workers).by_class == found.by_class


@pytest.mark.parametrize("decks", [1, 3, 6])
def test_sampled_ranges_meet_the_exact_answer_in_any_deck(decks):
    hands, game = [OPEN, "TT+,AQ+:0.3"], HOLDEM.replace(decks=decks, wild=2)
    exact = wo.equity(hands, game, board="AcKc7d")
    found = wo.equity(hands, game, board="AcKc7d", deals=300_000, seed=1).players[0]
    assert exact.exact and abs(found.equity - exact.players[0].equity) < 2.5 * found.margin


def test_a_range_shows_its_weight_and_its_order():
    found = wo.equity(["AA,KK:0.5", "1%"], board="Ks 7d 2c")
    assert (found.players[0].combos, found.players[0].weight) == (9, 7.5)
    assert "Weight" in str(found) and "against 1 random hand, the range is KK+" in str(found)


def test_more_ranges_than_their_cards_allow_are_refused():
    assert wo.equity(["JJ+"] * 8, deals=1000).deals == 1000
    with pytest.raises(wo.WildoddsError, match="cannot all be dealt"):
        wo.equity(["JJ+"] * 9)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"by": "suit"}, "combo, class, card"),
        ({"by": "card", "board": "2c3c4c5c7d"}, "complete"),
        ({"by": "card", "game": "stud"}, "no board"),
        ({"by": "combo", "game": "omaha"}, "hand_size is 2"),
    ],
)
def test_a_breakdown_that_the_spot_lacks_is_refused(more, cause):
    with pytest.raises(wo.WildoddsError, match=cause):
        wo.equity(["AsKs"], **more)


@pytest.mark.parametrize("seed", range(16))
def test_outs_against_a_range_agree_with_the_oracle(seed):
    game, board, (mine, theirs) = small_spot(seed, 2, 1 + seed % 2)
    hand = next(iter(mine))
    ranges = [{hand: 1}, theirs]
    ahead = defaultdict(list)
    for weight, _, (card,), values in showdowns(game, board, ranges, 1):
        ahead[NAMES[card]].append((weight, values[0][0] > values[1][0]))
    found = wo.outs(hand, game, board=board, against=wo.Range(theirs, game))
    expected = {card: mean(pairs) for card, pairs in ahead.items()}
    assert {card.card: card.ahead for card in found.cards} == pytest.approx(expected)
    assert set(found.outs) == {card for card in expected if expected[card] > 0.5 + 1e-12}
    comes = [(w, card in found.outs) for card, pairs in ahead.items() for w, _ in pairs]
    assert found.next_card == pytest.approx(mean(comes))
    ends = list(showdowns(game, board, ranges, 1 + seed % 2))
    assert found.by_end == pytest.approx(mean([(w, v[0][0] > v[1][0]) for w, _, _, v in ends]))
    assert found.equity == pytest.approx(mean([(w, brute.shares(v)[0]) for w, _, _, v in ends]))


def test_a_range_of_one_hand_has_the_outs_of_that_hand():
    known, ranged = (wo.outs("AhKh", board="2h7hJc", against=a) for a in ("QsQd", "QsQd:0.5"))
    assert (ranged.outs, ranged.next_card) == (known.outs, pytest.approx(15 / 45))


def test_outs_against_ranges_beside_known_cards():
    found = wo.outs("9h8h", board="7h6h2c", against=["JJ+", "AcKd", "random"])
    assert Counter(card[0] for card in found.outs if card[1] != "h") == {"T": 3, "5": 3}
    assert read_cards("Ac")[0] not in read_cards([card.card for card in found.cards])


def test_a_seat_takes_a_range_in_each_form():
    text = ",".join(f"{name(hand)}:0.500000000000000000" for hand in combinations(range(52), 2))
    spot = {"board": "2h7hJc4s"}
    outs, share = wo.outs("AhKh", against="random", **spot), wo.equity(["AhKh", "random"], **spot)
    for form in (text, [0.5] * 1326, {"random": 0.5}):
        assert wo.outs("AhKh", against=form, **spot).by_end == pytest.approx(outs.by_end)
        found = wo.equity(["AhKh", form], **spot)
        assert found.players[0].equity == pytest.approx(share.players[0].equity)
    with pytest.raises(wo.WildoddsError, match="give one text or a Range"):
        wo.equity(["AhKh", ["AA", "KK"]])


@pytest.mark.parametrize("form", [dict, pandas.Series])
@pytest.mark.parametrize(
    ("game", "mine", "weights"),
    [
        ("holdem", "QhQd", {"AsAd": 1, "KsKd": 1}),
        ("holdem", "QhQd", {"AA": 1, "AKs": 0.5}),
        ("omaha", "QhQdJhJd", {"AAKK": 1, "AsKsTs9s": 0.5}),
    ],
)
def test_a_seat_takes_a_mapping_of_hands_to_weights(form, game, mine, weights):
    text = ",".join(f"{hands}:{weight}" for hands, weight in weights.items())
    found, typed = (
        wo.equity([mine, hands], game, board="2c7d9h3s").players for hands in (form(weights), text)
    )
    assert (found[0].equity, found[1].weight) == (typed[0].equity, typed[1].weight)


def test_a_series_of_cards_is_no_range():
    for cards in (pandas.Series(["As", "Ks"]), pandas.Series({"a": 51, "b": 47})):
        assert wo.equity([cards, "QQ"], board="2c7d9h").players[0].combos == 1


def test_a_mapping_of_known_cards_is_one_opponents_range():
    def against(hands):
        return wo.outs("9h8h", board="7h6h2c", against=hands).against

    assert len(against({"AsAd,AsAc": 1, "KsKd": 0.5})) == 1
    assert len(against({"AsAd": 1, "KsKd": 0.5})) == 1
    with pytest.raises(wo.WildoddsError, match="not 'Ann'"):
        against({"AsAd": "Ann", "KsKd": "Bob"})


def test_cards_that_change_nothing_are_not_coloured():
    found = wo.equity(["AA,KK:0.3"] * 2, board="2c7d9h", by="card")
    assert set(re.findall("background:(#.{6})", found._repr_html_())) == {"#fafaf7"}


def test_a_long_range_folds_in_every_answer():
    long, board = wo.Range("40% !22+ !(AhTh+, KhQh, QsJd)"), "2h7hJc4s"
    text = ",".join(long)
    for found in (
        wo.equity(["AhKh", "40%:0.5," + text[:499]], board=board),
        wo.outs("AhKh", board=board, against=["5%:0.5," + text, "QsQd"]),
    ):
        assert max(map(len, str(found).splitlines())) <= 80


def test_a_card_that_often_wins_is_not_said_only_to_tie():
    found = wo.outs("AhKh", board="2c7d9s3s", against="AQ:0.25,AK:0.25,QQ:0.5")
    assert "4d" in found.ties
    assert "Only tie" not in str(found) and "still lose" not in str(found)


def test_none_is_the_default_order_and_back_end():
    asked = {"hands": ["5%", "AsKs"], "board": "2c7dJh"}
    assert wo.equity(**asked, top_against=None, backend=None).players == wo.equity(**asked).players
