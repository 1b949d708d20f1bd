import signal

import pytest

import wildodds as wo
from wildodds.questions.ranges import top_shares

DEUCES = wo.Game.preset("holdem", wild=2)


@pytest.fixture(autouse=True)
def no_orders_yet(monkeypatch):
    monkeypatch.setattr(top_shares, "_MASKS", {})


@pytest.mark.parametrize(
    ("share", "published"),
    [
        ("3%", "99+,AKs"),
        ("5%", "88+,AJs+,KQs,AKo"),
        ("10%", "77+,A9s+,KTs+,QTs+,AJo+,KQo"),
        ("10.3%", "77+,A9s+,KTs+,QTs+,AJo+,KQo"),
        ("15%", "77+,A7s+,K9s+,QTs+,JTs,ATo+,KTo+,QJo"),
        ("25%", "66+,A2s+,K6s+,Q8s+,J8s+,T8s+,A7o+,K9o+,QTo+,JTo"),
    ],
)
def test_pokerstoves_shares(share, published):
    found = wo.describe_range(share, top_against=3)
    assert found.text == published
    assert "PokerStove" in found.order
    assert published in found.order


def test_a_top_share_follows_the_game_and_reports_progress():
    done = []
    assert all(hand[2] == "2" for hand in wo.Range("1%", DEUCES, progress=done.append))
    assert done == sorted(done)
    assert done[-1] > 0.99


def test_an_order_that_was_stopped_is_not_kept():
    def interrupt(done):
        if done > 0.02:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt) as stop:
        wo.equity(["15%", "AA"], DEUCES, progress=interrupt)
    assert not isinstance(stop.value, wo.CutShort)
    with pytest.raises(wo.WildoddsError, match=r"0\.001 seconds"):
        wo.equity(["15%", "AA"], DEUCES, seconds=0.001)
    assert not top_shares._MASKS


def test_an_interrupt_that_the_engine_catches_is_passed_on(monkeypatch):
    sample = top_shares.sample
    monkeypatch.setattr(top_shares, "sample", lambda *how: sample(*how)._replace(interrupted=True))
    with pytest.raises(KeyboardInterrupt):
        wo.Range("15%", DEUCES)
    assert not top_shares._MASKS


def test_an_event_names_its_order_and_keeps_the_cause_of_a_refusal():
    assert "hold'em's order" in wo.long_run(event="15%", game="holdem").event
    slow = wo.Game(hand_size=2, board_size=18, use_hole=2, jokers=4, bugs=1, natural_wins=True)
    with pytest.raises(wo.WildoddsError, match="would take"):
        wo.long_run(event="15%", game=slow)


@pytest.mark.filterwarnings("ignore:Ordering this game")
def test_an_order_of_larger_hands_says_when_it_is_out_of_seconds():
    game = wo.Game.preset("omaha", hand_size=3, wild=7)
    with pytest.raises(wo.WildoddsError, match=r"top share takes more than the 0\.001 seconds"):
        wo.equity(["15%", "random"], game, seconds=0.001)
