import json
import re

import pytest


@pytest.mark.parametrize("command", ["simulate", "count"])
@pytest.mark.parametrize("name", ["baseball", "follow the queen"])
def test_a_game_may_be_named_without_its_flag(command, name, run):
    done = run(f"{command} {name} --deals 100 --format json")
    assert json.loads(done.out)["game"]["name"] == name.replace(" ", "-")
    assert "given twice" in run(f"{command} {name} --game stud").err


@pytest.mark.parametrize(
    ("line", "noted"),
    [
        (
            "rank As --game stud --game razz",
            "--game is given more than once. Only the last counts: 'razz'",
        ),
        ("pot --pot 5 --call 1 --call=2", "--call is given"),
        ("rank As --natural-wins --no-natural-wins", "--natural-wins/--no-natural-wins is given"),
        ("draw KcKd9h5s2c --keep Kc --keep Kd", "--keep is given"),
    ],
)
def test_a_flag_that_is_overruled_gets_a_note(line, noted, run):
    done = run(line)
    assert (done.status, noted in done.err) == (0, True)


def test_flags_that_add_up_get_none(run):
    assert run("count --wild 2 --wild 3 --by-rank --by-rank").err == ""


@pytest.mark.parametrize(
    ("line", "status", "game"),
    [
        ("equity AsAhKsKh 9c8c7d6d", 2, "omaha"),
        ("equity AsAhKsKh2d 9c8c7d6d5d", 2, "omaha-5"),
        ("outs AsAhKsKh --board 2s3s9d", 2, "omaha"),
        ("equity AsAhKsKh 9c8c7d6d --hand-size 4", 0, "omaha"),
        ("rank AsAhKsKh 9c8c7d6d --board 2s3s9dQsJc", 0, "omaha"),
    ],
)
def test_long_hands_are_pointed_to_omaha(line, status, game, run):
    done = run(line)
    assert (done.status, re.findall(r"--game ([\w-]+)", done.err)) == (status, [game])


def test_a_flag_that_drops_part_of_a_preset_gets_a_note(run):
    assert "To keep flush>full_house" in run("count short-deck --order 'trips>straight'").err
    assert "To keep 2," in run("count deuces-wild --wild 3").err
    for flags in ("--wild 2,3", "--wild none", "--remove 3"):
        assert not run(f"count deuces-wild {flags}").err


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("outs AhKh --board 2h7hJc4s --to flush", 9 / 46),
        ("equity AhKh JdJs --board 2h7hJc4s", 7 / 44),
        ("draw Ks9s6s2s4d --to flush", 9 / 47),
    ],
)
def test_implied_odds_go_wherever_a_price_does(line, chance, run):
    found = json.loads(run(f"{line} --pot 60 --call 20 --implied 80 --format json").out)
    assert (found["required_equity"], found["decision"]) == (20 / 160, "call")
    assert found["ev"] == pytest.approx(chance * 160 - 20)
    assert "80 more to win later" in run(f"{line} --pot 60 --call 20 --implied 80").out
    assert "Give pot and call" in run(f"{line} --implied 80").err


@pytest.mark.parametrize("sizes", ["4-5", "4—5", "4 TO 5", "4 through 5", "5 and 4", "４，５"])
def test_simulate_takes_table_sizes_as_sheet_does(sizes, run):
    done = run(f"simulate --players '{sizes}' --deals 10 --format json")
    assert [table["game"]["players"] for table in json.loads(done.out)["tables"]] == [4, 5]


def _answer(done):
    assert done.status == 0, done.err
    return {key: value for key, value in json.loads(done.out).items() if key != "seconds"}


@pytest.mark.parametrize(
    "line",
    [
        "equity AsKs QdQc --board '2c 7d Jh'",
        "equity --board '2c 7d Jh' AsKs QdQc",
        "equity AsKs --board='2c7dJh 3s' --against 'Qd Qc' --dead '4c 4♦'",
        "equity AsKsQsJs AhKhQhJh --game double-board-omaha --board '2c 7d 8h 9h / 3s 4s 5s 6s'",
        "rank AsKs QdQc --BOARD '2c 7d Jh 3s Ah' --game holdem",
        "outs Ah Kh --board '2h 7h Jc'",
        "draw As Ks Qs Js 2d --dead '3d 4d' --keep 'As Ks Qs'",
        "range AK --board 'As Kd 2c'",
        "starts --hand 'As Ks' --deals 1000 --seed 1",
        "count --wild '2 3' --remove '4c 5d' stud",
        "rank --wild '2 3' As2d3c",
    ],
)
def test_cards_after_a_flag_need_no_quotes(line, run):
    quoted, loose = (run(f"{text} --format json") for text in (line, line.replace("'", "")))
    assert _answer(loose) == _answer(quoted)
    assert " took " not in quoted.err
    assert (" took " in loose.err) == (not line.startswith(("starts", "count")))


@pytest.mark.parametrize(
    ("line", "tidy"),
    [
        ("draw --dead 3d As Ks Qs Js 2d", "draw AsKsQsJs2d --dead 3d"),
        ("outs --board 2h7hJc Ah Kh", "outs AhKh --board 2h7hJc"),
        ("outs Ah --against QdQc Kh --board 2h7hJc", "outs AhKh --against QdQc --board 2h7hJc"),
        ("outs --board 2c As Ks --to flush", "outs AsKs --board 2c --to flush"),
        ("equity AsKs vs QdQc", "equity AsKs QdQc"),
    ],
)
def test_a_hand_may_follow_a_flag(line, tidy, run):
    assert _answer(run(f"{line} --format json")) == _answer(run(f"{tidy} --format json"))


def test_a_hand_that_fell_apart_gets_a_note(run):
    assert "write AsKs" in run("equity As Ks QQ+ --deals 100").err
    assert "write AsKs" in run("equity As Ks --against QdQc --deals 100").err
    assert not run("equity As QQ+ Kd --deals 100").err
    assert "write AsKs" in run("equity As Ks 7c random --game stud --deals 100").err
    assert not run("equity 2c2d9h As Ks --game stud --deals 100").err
