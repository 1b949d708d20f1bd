"""What is said of `order` is what is played."""

import itertools
import pickle
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wildodds as wo
from wildodds.cards.categories import CATEGORIES
from wildodds.verify import oracle

pytestmark = pytest.mark.filterwarnings("error::wildodds.WildoddsWarning")
MOVES = st.lists(st.sampled_from(CATEGORIES), min_size=2, max_size=3, unique=True).map(">".join)


@given(st.lists(MOVES, min_size=1, max_size=4))
def test_the_heading_is_true_and_tells_every_change(moves):
    with warnings.catch_warnings(action="ignore"):
        game = wo.Game(order=moves)
    played = oracle.order(game)
    said = set()
    for part in str(game).split(", ")[3:]:
        said.update(itertools.pairwise(name.replace(" ", "_") for name in part.split(" beats ")))
    for middle in CATEGORIES:
        said |= {(a, d) for a, b in said for c, d in said if b == c == middle}
    beats = {(higher, lower) for lower, higher in itertools.combinations(played, 2)}
    assert beats & set(itertools.combinations(CATEGORIES, 2)) <= said <= beats


@pytest.mark.parametrize(
    ("order", "said", "heading"),
    [
        ("trips>straight,straight>flush", "kind beats straight' is undone", "straight beats flush"),
        ("flush>boat,boat>flush", "is undone", "hands rank in the usual order"),
        ("trips>flush", "also beats straight", "three of a kind beats flush beats straight"),
        (
            "flush>two_pair",
            "three of a kind now also beats flush",
            "straight beats three of a kind beats flush",
        ),
    ],
)
def test_a_surprise_is_named_once(order, said, heading, tmp_path):
    with pytest.warns(wo.WildoddsWarning, match=said) as notes:
        game = wo.Game(order=order)
    assert len(notes) == 1
    assert str(game).endswith(f"1 deck, {heading}")
    pickle.loads(pickle.dumps(game)).replace(players=3).save(tmp_path / "game.toml")
    wo.simulate(game, deals=10, seed=1).save(tmp_path / "result.json")
    assert wo.load_result(tmp_path / "result.json").game.replace(players=2) == game


@pytest.mark.parametrize("order", ["flush>full_house", "trips>straight>flush", "flush>straight"])
def test_moves_that_do_what_they_say_need_no_note(order):
    assert "beats" in str(wo.Game(order=order))


def test_the_shell_notes_the_order_as_a_whole(run, tmp_path):
    (tmp_path / "script").write_text("order trips>straight\norder straight>flush\ncount\ncount\n")
    assert run("shell script").err.count("is undone") == 1
