import io
import json
import pickle
import random
import sys
from fractions import Fraction
from itertools import combinations, pairwise, product

import numpy as np
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wildodds as wo
from wildodds.engine.options import Run
from wildodds.questions.ranges.seats import read_hands
from wildodds.verify.oracle import CARDS, RANKS

HOLDEM = wo.Game.preset("holdem")
HANDS = [CARDS[high] + CARDS[low] for low, high in combinations(range(52), 2)]


def class_of(hand):
    return hand[::2] + ("" if hand[0] == hand[2] else "s" if hand[1] == hand[3] else "o")


CLASSES = sorted({class_of(hand) for hand in HANDS})


def spelt_out(classes):
    return {hand: classes[class_of(hand)] for hand in HANDS if class_of(hand) in classes}


@pytest.mark.parametrize(
    ("text", "combos"),
    [
        *{"QQ+": 18, "AQo+": 24, "JJ-99": 18, "99 - jj": 18, "A5s-A2s": 16, "T9s-65s": 20}.items(),
        *{
            "AK": 16,
            "ka": 16,
            "A10s+": 16,
            "AA,AA,AhAs": 6,
            "Ah,Kh,QQ": 7,
            "AhKh, Qd Qc": 2,
        }.items(),
        *{
            "AK, AKo:0": 4,
            "QQ+ AKs": 22,
            "100%": 1326,
            "1%": 12,
            "random": 1326,
            "QQ +": 18,
        }.items(),
        *{
            "Ax": 192,
            "A*": 192,
            "Axs": 48,
            "Kxo": 132,
            "TT-": 54,
            "A4s-": 12,
            "44- AKs": 22,
        }.items(),
        *{"TT+ !AA": 24, "TT+,!(AA,KK)": 18, "TT+!AA, AsAh": 25, "random !22+": 1248}.items(),
        *{"1%-2%": 24, "2-3%": 18, "AhKh-AhTh": 4, "AhTh+": 4, "A♥K♥ Q♠Q♦": 2, "QQ–JJ": 12}.items(),
        *{"['AA', '22']": 12, "[22], [33]": 12, "(AA) (22)": 12, "{AA;KK}": 12, "[1%]": 12}.items(),
        *{"Ah Kh\nQd Qc\n": 2, "AA, 50%(KK+ !AA)": 12, "K ♥ Q ♥, AA": 7}.items(),
    ],
)
def test_ranges_as_people_type_them(text, combos):
    assert len(wo.Range(text)) == combos


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        *[
            (text, {"AKs": 0.5})
            for text in (
                *("AKs:1/2", "AKs : 50 %", "AKs:.5", "AKs:5e-1", "AKs:1:1", "AKs:0,5", "AKs[50%]"),
                *("{'AKs': 0.5}", "[50.0]AKs[/50]", "0.5 (AKs)", "50(AKs)", "(As Ks, AKs):0.5"),
            )
        ],
        ("AA:1.005, KK@100.4, QQ@1.0", {"AA": 1, "KK": 1, "QQ": 1}),
        ("22(75), 75s (75)", {"22": 0.75, "75s": 0.75}),
        ("50%(22)", {"22": 0.5}),
        ("1%(50%)", {"AA": 0.5, "KK": 0.5}),
        ("[22]33[/22],[0.5]AA[/0.5]", {"33": 0.22, "AA": 0.005}),
        ("AA [75]KK[/75]", {"AA": 1, "KK": 0.75}),
        ("[50]1%[/50]", {"AA": 0.5, "KK": 0.5}),
        ("AA@100,QQ+@20", {"AA": 1, "KK": 0.2, "QQ": 0.2}),
        ("(AA@100, KK@50), (QQ+@20)", {"AA": 1, "KK": 0.5, "QQ": 0.2}),
        ("KK+@100 !AA, QQ+@20, QQ:0.1", {"AA": 0.2, "KK": 1, "QQ": 0.1}),
        ("KK+, AA@50", {"AA": 0.5, "KK": 1}),
        ("AA, QQ+!AA@50", {"AA": 1, "KK": 0.5, "QQ": 0.5}),
        ("AA, QQ+@50!AA", {"AA": 1, "KK": 0.5, "QQ": 0.5}),
        ("KK, (AA, KK, QQ)!KK!QQ", {"AA": 1, "KK": 1}),
        ("AA !22", {"AA": 1}),
        ("1%:Ax, 2%:(AA, 22)", {"AA": 1}),
        ("3x, 4xs", {"32s": 1, "32o": 1, "43s": 1, "42s": 1}),
        ("KK+:0.25,AA", {"AA": 1, "KK": 0.25}),
        ("AA, 50%(KK+ !AA)", {"AA": 1, "KK": 0.5}),
    ],
)
def test_weights(text, weights):
    assert dict(wo.Range(text)) == spelt_out(weights)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *product(["AKs@1", "AKs(1)", "1(AKs)", "[0.5]AKs[/0.5]"], ["could be .*% or"]),
        *product(["50% (AKs)", "75(AKs)"], ["could be hands or a weight"]),
        *product(["50%(AKs:0.5)", "AKs(50)@50", "[50]AA@50[/50]"], ["two weights"]),
        *product(["[50]AKs", "AA [75]KK", "50%(AKs", "TT+ !(AA", "(AA, KK"], ["never closed"]),
        *product(["AKs[/50]", "[50]AA[/50][50]KK[/25]", "50%(AA]", "AA, KK]"], ["does not close"]),
        *product(["QQ:2", "QQ@150", "QQ:", "QQ:-1", "QQ:1e-400", "QQ:.5:.2"], ["from 0 to 1"]),
        *product(["AKs-52o", "AAs", "QQ++", "AA-KK-QQ", "2x", "AA 0.5", "AA#"], ["Cannot"]),
        *{
            "AKs (33)": "pair or a weight",
            "!AA": "no hands before",
            "AA !": "no hands after",
        }.items(),
        *{"TT+ !AA:0.5": "both", "AhKh, Qd": "'Qd' is one card", "AXs": "small x"}.items(),
        *{
            "AA !AA": "no hand that",
            "": "no hand that",
            "50%()": "for no hands",
            "101%": "top",
        }.items(),
    ],
)
def test_what_cannot_be_read_is_named(text, cause):
    with pytest.raises(wo.WildoddsError, match=cause):
        wo.Range(text)


@pytest.mark.parametrize(
    ("text", "spellings"),
    [
        ("AA,QQ:0,75", {"QQ:0.75": 6, "QQ:0, 75": 16}),
        ("AKs 1%", {"AKs:1%": 4, "AKs, 1%": 16}),
        ("1% AKs", {"AKs:1%": 4, "1%, AKs": 16}),
        ("55- 77", {"55-77": 18, "55-, 77": 30}),
        ("2(AA)", {"2% there": None, "AA, KK:0.5": 12}),
        ("22+ !AA, KK", {"!(AA, KK)": None}),
        ("22+!AA,KK", {"!(AA, KK)": None}),
        ("88+ !AA, 77+", {"!(AA, 77+)": None}),
        ("AA,KK!AsAh", {"space before": None}),
        ("AA, QQ+@20", {"AA@100": 6}),
    ],
)
def test_what_has_two_readings_is_refused_with_a_spelling_for_each(text, spellings):
    with pytest.raises(wo.WildoddsError) as refusal:
        wo.Range(text)
    for spelling, combos in spellings.items():
        assert spelling in str(refusal.value)
        assert combos is None or len(wo.Range(spelling)) == combos


def test_a_short_deck_takes_what_it_has_of_a_span():
    assert wo.Range("22+, A2s+", "short-deck") == wo.Range("66+, A6s+", "short-deck")
    assert len(wo.Range({"AA": 1, "22": 0}, "short-deck")) == 6
    assert len(wo.Range(wo.Range("AA, 22"), "short-deck")) == 6
    for hands in ("AA, 22", "AA, A5s-A2s", {"AA": 1, "22": 0.5}, "AA,AsAs"):
        with pytest.raises(wo.WildoddsError, match=r"'(22|A5s-A2s|AsAs)' names no hand"):
            wo.Range(hands, "short-deck")


@given(st.lists(st.tuples(st.sampled_from(RANKS[8:]), st.integers(2, 100)), min_size=1))
def test_under_at_signs_a_hand_takes_its_largest_weight(parts):
    text = ",".join(f"{rank}{rank}+@{percent}" for rank, percent in parts)
    wanted = {
        pair * 2: max(percents) / 100
        for at, pair in enumerate(RANKS)
        if (percents := [percent for rank, percent in parts if RANKS.index(rank) <= at])
    }
    assert dict(wo.Range(text)) == spelt_out(wanted)


STYLES = [
    *("{h}:{w}", "{h} : {w}", "{h}:{p}%", "{h}@{w}", "{h}@{p}", "{h} ({p}%)", "{h}({p})"),
    *("{p}%({h})", "{w}({h})", "[{p}]{h}[/{p}]", "[{p}%] {h} [/{p}%]", "({h}):{w}", "'{h}': {w}"),
]


@given(
    st.dictionaries(st.sampled_from(CLASSES), st.integers(2, 100), min_size=1, max_size=8),
    st.randoms(use_true_random=False),
)
def test_a_known_range_in_any_style_reads_back(percents, rng):
    def spelling(name):
        hands = [hand for hand in HANDS if class_of(hand) == name]
        if rng.random() < 0.2:
            return [rng.choice([h, f"{h[2:]} {h[:2]}", h.replace("h", "♥")]) for h in hands]
        return [rng.choice([name, name.lower(), name.replace("T", "10"), name[1::-1] + name[2:]])]

    parts = [
        (rng.choice(["{h}", *STYLES[:3]] if p == 100 else STYLES)).format(h=h, p=p, w=p / 100)
        for name, p in percents.items()
        for h in spelling(name)
    ]
    text = rng.choice(["%s", "{%s}", " %s,\n"]) % rng.choice([",", ", ", "; ", "\r\n"]).join(parts)
    assert dict(wo.Range(text)) == spelt_out({name: p / 100 for name, p in percents.items()})


@pytest.mark.parametrize("seed", range(40))
def test_the_short_form_reads_back(seed):
    rng = random.Random(seed)
    game = HOLDEM.replace(**rng.choice([{}, {"decks": 2, "jokers": 2}, {"remove": "2,3,Ah"}]))
    weights = [1, 1, 1, 0, 0.5, rng.random(), 1e-30][: rng.randint(2, 7)]
    hands = sorted(wo.Range("*", game))
    dealt = {class_of(hand) for hand in hands if len(hand) == 4}
    wanted = {name: rng.choice(weights) for name in CLASSES if name in dealt}
    wanted |= {h: rng.choice(weights) for h in rng.sample(hands, 30)}
    held = wo.Range(wanted, game)
    # A semicolon keeps it from the quick reader, so that both are tried.
    for text in (str(held), f"{held};"):
        again = wo.Range(text, game)
        assert (again, hash(again), dict(again)) == (held, hash(held), dict(held))


def test_the_short_form_is_the_usual_one():
    text = "QQ+,99-77,22,ATs+,A5s-A2s,KQs,AKo,7h6h,KJo+:0.5"
    assert str(wo.Range(dict(wo.Range(text)))) == text


@given(st.lists(st.sampled_from([*"AK2Txsho+-!:@%.05,/()[]{} \n", "AA", "Ah", "[50]", "[/50]"])))
def test_any_text_is_read_or_refused(pieces):
    try:
        held = wo.Range("".join(pieces))
    except wo.WildoddsError:
        return
    assert wo.Range(str(held)) == held


@pytest.mark.parametrize("name", CLASSES[::7])
def test_a_plus_raises_the_pair_the_connector_or_the_kicker(name):
    higher = RANKS[RANKS.index(name[1]) :]
    wanted = [r * 2 if len(name) == 2 else name[0] + r + name[2] for r in higher]
    if name[1::-1] in RANKS:
        wanted = [high + low + name[2] for low, high in pairwise(higher)]
    elif len(name) == 3:
        wanted = wanted[: higher.index(name[0])]
    for text in (f"{name}+", f"({name}+)"):
        assert dict(wo.Range(text)) == spelt_out(dict.fromkeys(wanted, 1))


def test_every_hand_with_a_long_weight_fits():
    weights = np.random.default_rng(1).random(1326).tolist()
    wanted = dict(zip(HANDS, weights, strict=True))
    text = ",\n".join(f"[{w * 100:.30f}]{h}[/{w * 100:.30f}]" for h, w in wanted.items())
    assert dict(wo.Range(text)) == pytest.approx(wanted)
    assert dict(wo.Range(np.array(weights))) == wanted == dict(wo.Range(wanted))
    assert read_hands(text.replace("h", "♥"), HOLDEM, 1, Run.read({})).seat.range


@pytest.mark.parametrize("seed", range(6))
def test_a_list_of_weights_is_the_range_that_its_text_is(seed):
    rng = random.Random(seed)
    game = HOLDEM.replace(**[{}, {"decks": 2, "jokers": 1}, {"remove": "2,3"}][seed % 3])
    odd = [Fraction(1, 4), 1.005] if seed > 2 else []
    weights = [rng.choice([0, -0.0, 1, True, 0.5, 1e-5, rng.random(), *odd]) for _ in HANDS]
    dealt = set(wo.Range("*", game))
    wanted = {h: min(float(w), 1) for h, w in zip(HANDS, weights, strict=True) if w and h in dealt}
    text = ",".join(f"{hand}:{weight!r}" for hand, weight in wanted.items())
    held = wo.Range(weights, game)
    assert dict(held) == wanted == dict(wo.Range(wanted, game))
    assert held == wo.Range(text, game)
    assert all(f":{weight!r}" in str(held) for weight in wanted.values() if weight < 1)
    found = [wo.equity([one, "QQ+"], game, deals=1000, seed=1) for one in (held, weights, text)]
    assert len({one.players[0].equity for one in found}) == 1


def test_a_range_keeps_the_weights_that_it_was_made_from():
    weights = np.full(1326, 0.5)
    held = wo.Range(weights)
    weights[:] = 1
    assert str(held) == "random:0.5"


@pytest.mark.parametrize(
    "hands",
    [
        *([weight] * 1326 for weight in (0, 2, 1e-320, 10**400, float("nan"))),
        [0.5] * 1325,
        {"AA": -1},
        {"AA:0.5": 1},
        {(1,): 1},
        {"AsKs": 5, "KsAs": 1},
        {},
        np.ones((1326, 2)),
    ],
)
def test_bad_weights_are_refused(hands):
    with pytest.raises(wo.WildoddsError):
        wo.Range(hands)


def test_two_weights_are_not_odds():
    with pytest.raises(wo.WildoddsError, match="must be from 0 to 1"):
        wo.Range("AA@50:50")


def test_the_least_weight_reads_back():
    held = wo.Range("AA:1e-99/1e9")
    assert wo.Range(str(held)) == held


def test_a_range_is_a_frozen_value():
    held = wo.Range("AKs:0.5, QQ")
    assert pickle.loads(pickle.dumps(held)) == held == wo.Range({"QQ": 1, "KAs": "50%"})
    assert (held["Kh Ah"], "AhKd" in held, next(iter(held))) == (0.5, False, "AsKs")
    with pytest.raises(AttributeError):
        held._text = "AA"


@pytest.mark.parametrize("decks", [1, 2])
def test_a_range_goes_wherever_its_text_does(decks):
    text, game = "QQ+,AKs:0.5", HOLDEM.replace(decks=decks)
    for ask in (
        lambda hands: wo.equity([hands, "JJ"], game, board="2c7dJh3s").players,
        lambda hands: wo.equity(hands, game, board="2c7dJh3s4s").players,
        lambda hands: wo.describe_range(hands, game),
        lambda hands: wo.long_run(event=hands, game=game),
    ):
        assert ask(wo.Range(text)) == ask(text)


def test_cards_are_told_from_ranges():
    def read(hand, game=HOLDEM):
        return read_hands(hand, game, 1, Run.read({}))

    for cards in ("AsKs", "asks", "As, Ks", "AsKs,", "As ?", "", "Any", "As Ks Qs Js", [1, 2]):
        assert read(cards) is None
    assert read("AsKs QsJs", wo.Game.preset("omaha")) is None
    for text in ("AsKs QsJs", "AsKs-AsQs", "As Ks\nQs Js", "[As Ks] [Qs Js]", "AsKs,Qs,Js"):
        assert read(text).seat.range[0][1].bit_count() == 2
    ace, king = 4 * RANKS.index("A") + 3, 4 * RANKS.index("K") + 3
    assert read("AsKs:0.5").seat.range == ((0.5, 1 << ace * (ace + 1) // 2 + king),)


def test_files_and_standard_input(run, tmp_path, monkeypatch):
    (tmp_path / "open.txt").write_text("AA,\r\nKK@50\r\n", "utf-16")
    (tmp_path / "empty.txt").write_text("\n")
    assert json.loads(run("range @open.txt --format json").out)["text"] == "AA,KK:0.5"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"JJ+\n")))
    players = json.loads(run("equity @- @- AKs@50 --deals 9 --format json").out)["players"]
    assert [player["combos"] for player in players] == [24, 24, 4]
    assert "no range in 'empty.txt'" in run("equity AA @empty.txt").err
    assert "Cannot read 'gone.txt'" in run("range @gone.txt").err
    with pytest.raises(wo.WildoddsError):
        wo.Range("@open.txt")


def test_a_series_is_read_by_its_labels_and_a_mask_as_weights():
    aces = [class_of(hand) == "AA" for hand in HANDS]
    assert wo.Range(np.array(aces)) == wo.Range(pandas.Series(aces)) == wo.Range("AA")
    assert wo.Range(pandas.Series(aces, HANDS)[::-1]) == wo.Range("AA")
