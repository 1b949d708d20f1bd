import json
import math
from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wildodds as wo

WANTS = st.recursive(
    st.builds(
        "{} {} {}".format,
        st.sampled_from(["a", "b", "c", "a + b", "b + c - a", "2 * a + (c + b)"]),
        st.sampled_from([">=", "<=", "==", "!=", "<", ">"]),
        st.sampled_from(["0", "1", "2", "3", "c", "b < 2"]),
    ),
    lambda inner: (
        st.builds("not ({})".format, inner)
        | st.builds("({}) {} {}".format, inner, st.sampled_from(["and", "or"]), inner)
    ),
    max_leaves=6,
)


@given(WANTS, st.lists(st.integers(0, 3), min_size=3, max_size=3), st.integers(0, 5))
def test_a_want_means_what_it_does_in_python(want, copies, draws):
    groups = dict(zip("abc", copies, strict=True))
    cards, code = (
        "".join(name * n for name, n in groups.items()).ljust(10),
        compile(want, "", "eval"),
    )
    found = wo.deck(size=10, groups=groups, draws=draws, want=want, turns=1, on_the_draw=True)
    for drawn, chance in ((draws, found.probability), (draws + 1, found.turns[0].probability)):
        hands = list(combinations(cards, drawn))
        assert chance == Fraction(
            sum(eval(code, {n: hand.count(n) for n in "abc"}) for hand in hands), len(hands)
        )


def test_dozens_of_groups():
    groups = {f"card {n}": 2 for n in range(48)}
    every = wo.deck(size=100, groups=groups, draws=48, want=" and ".join(groups))
    assert every.probability == Fraction(2**48, math.comb(100, 48))
    pairs = " or ".join(f"(card {n} and card {n + 24})" for n in range(24))
    some = wo.deck(
        size=100, groups=groups, draws=2, want=f"{' + '.join(groups)} >= 2 and ({pairs})"
    )
    assert some.probability == Fraction(24 * 4, math.comb(100, 2))


def test_mulligans_and_names_with_spaces():
    rules = {"want": "pokémon  ex", "keep": "Pokémon Ex"}
    found = wo.deck(size=4, groups={"Pokémon Ex": 1}, draws=1, **rules, mulligans=2, turns=2)
    assert [found.probability, found.turns[1].probability] == [
        1 - Fraction(3, 4) ** 3,
        1 - Fraction(9, 32),
    ]


def played_out(groups, draws, more, want, keep, known, mulligans):
    """Every deal from eight cards: the chance by later cards, and the means. None for no deal."""
    cards = "".join(name * n for name, n in groups.items()).ljust(8)
    codes = {text: compile(text, "", "eval") for text in (want, keep, known)}

    def meets(text, hand):
        return eval(codes[text], {n: sum(cards[place] == n for place in hand) for n in groups})

    hands = [hand for hand in combinations(range(8), draws) if meets(known, hand)]
    if not hands:
        return None
    played, redrawing = Counter(), Fraction(1)
    for left in range(mulligans, -1, -1):
        each, redrawing = redrawing / len(hands), Fraction(0)
        for hand in hands:
            if left and not meets(keep, hand):
                redrawing += each
            else:
                played[hand] += each
    chances = [
        sum(
            chance * meets(want, hand + drawn) / math.comb(8 - draws, later)
            for hand, chance in played.items()
            for drawn in combinations(set(range(8)) - set(hand), later)
        )
        for later in range(more + 1)
    ]
    means = {n: sum(p for hand, p in played.items() for i in hand if cards[i] == n) for n in groups}
    return chances, means


PLANS = st.fixed_dictionaries(
    {
        "want": WANTS,
        "keep": st.none() | WANTS,
        "given": st.none() | WANTS,
        "mulligans": st.integers(0, 3),
        "draws": st.integers(0, 4),
    }
)
COPIES = st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(0, 2))


def asking(plan, turns):
    """With the keep that so many mulligans and turns call for."""
    keep = plan["keep"] or (plan["want"] if turns else None)
    return plan | {"size": 8, "turns": turns, "keep": keep if plan["mulligans"] else None}


def plan_played_out(plan, groups, more):
    rules = plan["want"], plan["keep"] or plan["want"], plan["given"] or "True"
    return played_out(groups, plan["draws"], more, *rules, plan["mulligans"])


@settings(max_examples=300)
@given(PLANS, COPIES, st.integers(0, 4), st.booleans())
def test_mulligans_are_as_played_out(plan, copies, turns, on_the_draw):
    groups = dict(zip("abc", copies, strict=True))
    asked = asking(plan, turns) | {"groups": groups, "on_the_draw": on_the_draw and turns > 0}
    expected = plan_played_out(plan, groups, turns)
    if expected is None:
        with pytest.raises(wo.WildoddsError, match="meets given"):
            wo.deck(**asked)
        return
    found, (chances, means) = wo.deck(**asked), expected
    assert (found.probability, found.means) == (chances[0], means)
    assert [turn.probability for turn in found.turns] == chances[on_the_draw:][:turns]


@settings(max_examples=300)
@given(PLANS, COPIES, st.integers(0, 10), st.integers(0, 4))
def test_solving_finds_the_fewest_under_any_plan(plan, copies, tenths, turns):
    plan = plan | {"want": f"a >= 1 and ({plan['want']})"}
    others, goal = {"b": copies[1], "c": copies[2]}, Fraction(tenths, 10)
    numbers, more = range(9 - sum(others.values())), max(turns - 1, 0)
    tried = [plan_played_out(plan, others | {"a": n}, more) for n in numbers]
    enough = [n for n, found in enumerate(tried) if found and found[0][-1] >= goal]
    asked = asking(plan, turns) | {"groups": others, "solve": "a", "target": goal}
    if not enough:
        with pytest.raises(wo.WildoddsError, match="No "):
            wo.deck(**asked)
        return
    found = wo.deck(**asked)
    assert found.copies == enough[0]
    chances = [turn.probability for turn in found.turns] or [found.probability]
    assert (chances, found.means) == tried[enough[0]]
    assert (f"by turn {turns}." in str(found)) == (turns > 0)


def test_a_want_that_cannot_be_lost_is_counted_in_the_largest_deck():
    found = wo.deck(
        size=1000, groups={"a": 1}, draws=500, want="a", keep="a", mulligans=1, turns=501
    )
    assert found.turns[250].probability == Fraction(1, 2) + Fraction(1, 2) * Fraction(3, 4)
    assert found.means == {"a": Fraction(3, 4)}


def test_a_result_solved_for_the_opening_hand_still_says_so():
    old = wo.load_result(Path(__file__).parents[1] / "data/663beac/deck_odds-solved.json")
    assert (old.copies, len(old.turns)) == (39, 4)
    assert "80.00% in 7 cards" in str(old)


@pytest.mark.parametrize(("want", "shown"), [("a == 1", False), ("a >= 1", True)])
def test_turns_saved_before_keep_are_shown_only_where_they_were_right(want, shown, tmp_path):
    found = wo.deck(size=6, groups={"a": 2}, draws=2, want=want, keep=want, mulligans=1, turns=2)
    found.save(tmp_path / "now.json")
    assert wo.load_result(tmp_path / "now.json") == found and "Turn 2" in str(found)
    saved = {k: v for k, v in found.to_dict().items() if k not in ("keep", "given", "means")}
    (tmp_path / "old.json").write_text(json.dumps(saved))
    old = wo.load_result(tmp_path / "old.json")
    assert old.turns == found.turns
    assert ("Turn 2" in str(old), "left out" in str(old)) == (shown, not shown)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"want": "land >= 3"}, "lands"),
        ({"keep": "land", "mulligans": 1}, "in keep"),
        ({"given": "lands >"}, "Cannot read given"),
        ({"given": "lands > 7"}, "No hand of 7 cards"),
        (
            {
                "size": 1000,
                "groups": {"lands": 500},
                "draws": 400,
                "turns": 500,
                "given": "lands>9",
            },
            "too large",
        ),
        ({"want": "lands == 2 or 3"}, "Cannot read"),
        ({"want": "__import__('os')"}, "not a group"),
        ({"want": "lands = 2-4"}, "span"),
        ({"want": "lands(1)"}, "Cannot read"),
        ({"want": "(" * 41 + "lands" + ")" * 41}, "nests"),
        ({"want": "not " * 900 + "lands"}, "nests"),
        ({"want": "lands+" * 700}, "longer"),
        ({"groups": ["lands=40", "spells=21"]}, "61.*60"),
        ({"solve": "lands", "target": 1, "want": "lands == 3"}, "best is"),
        ({"size": 1001}, "1,000"),
        ({"want": "lands >= 2 <= 4"}, "group in the middle"),
        ({"given": "1 + 1 < 3 <= lands"}, "given .* group in the middle"),
        ({"keep": "lands"}, "without mulligans"),
        ({"on_the_draw": True}, "without turns"),
        ({"mulligans": 1, "turns": 3}, "set keep to 'lands'"),
    ],
)
def test_bad_deck_questions(more, cause):
    with pytest.raises(wo.WildoddsError, match=cause):
        wo.deck(**{"size": 60, "groups": {"lands": 24}, "draws": 7, "want": "lands"} | more)


def test_means_in_a_large_deck_are_those_of_the_closed_form():
    size, draws, each = 800, 350, 20
    groups = {"a": each, "b": each, "c": each}
    found = wo.deck(size=size, groups=groups, draws=draws, want="a", given="a + b + c >= 25")
    ways = {n: math.comb(60, n) * math.comb(740, draws - n) for n in range(25, 61)}
    mean = Fraction(sum(n * count for n, count in ways.items()), sum(ways.values()))
    assert found.means == dict.fromkeys(groups, mean / 3)
