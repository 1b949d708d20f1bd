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
    ("line", "named"),
    [
        ("rank As --game stud --game razz", "'--game stud' and '--game razz'"),
        ("pot --pot 5 --call 1 --CALL=2", "'--call 1' and '--call 2'"),
        ("rank As --natural-wins --no-natural-wins", "'--natural-wins' and '--no-natural-wins'"),
        ("draw KcKd9h5s2c --keep Kc --keep Kd", "'--keep Kc' and '--keep Kd'"),
    ],
)
def test_a_flag_with_two_values_is_refused(line, named, run):
    done = run(line)
    assert (done.status, named in done.err) == (2, True)


def test_flags_that_add_up_or_agree_are_not(run):
    done = run("count --wild 2 --wild 3 --by-rank --by-rank --decks 2 --decks=2")
    assert (done.status, done.err) == (0, "")


@pytest.mark.parametrize(
    ("line", "game"),
    [
        ("equity AsAhKsKh 9c8c7d6d", "omaha"),
        ("equity AsAhKsKh2d 9c8c7d6d5d", "omaha-5"),
        ("outs AsAhKsKh --board 2s3s9d", "omaha"),
        ("equity AsAhKsKh 9c8c7d6d --hand-size 4", "omaha"),
        ("equity AsAh 9c8c --hand-size 2", "holdem"),
        ("rank AsAhKsKh 9c8c7d6d --board 2s3s9dQsJc", "omaha"),
        ("rank AsAhKsKh2d 9c8c7d6d5d --board 2s3s9dQsJc --wild 2", "omaha-5"),
    ],
)
def test_hands_that_need_a_game_are_pointed_to_the_usual_one(line, game, run):
    done = run(line)
    assert (done.status, re.findall(r"--game ([\w-]+)", done.err)) == (2, [game])


@pytest.mark.parametrize(
    "line",
    [
        "equity AsAh 9c8c --hand-size 2 --board-size 0",
        "equity AsAh 9c8c --game guts",
        "rank AsAhKsKh 9c8c7d6d --board 2s3s9dQsJc --board-size 5",
        "rank AsAh 9c8c --board 2s3s9dQsJc4d --board-size 6",
        "rank AsAh 9c8c",
    ],
)
def test_the_other_reading_has_a_spelling(line, run):
    done = run(line)
    assert (done.status, done.err) == (0, "")


def test_flags_add_to_a_preset_and_to_the_shell_s_game(run, tmp_path):
    assert "twos and threes wild" in run("count deuces-wild --wild 3").out
    assert ", threes wild" in run("count deuces-wild --wild none --wild 3").out
    (tmp_path / "script").write_text("wild 2\ncount --wild 3")
    assert "twos and threes wild" in run("shell script").out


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
        "draw As Ks Qs Js 2d --dead '3d 4d' --keep 'As Ks Qs' --seed 1 --deals 100",
        "range AK --board 'As Kd 2c'",
        "starts --hand 'As Ks' --deals 1000 --seed 1",
        "count --wild '2 3' --remove '4c 5d' stud",
        "rank --wild '2 3' As2d3c",
    ],
)
def test_cards_after_a_flag_need_no_quotes(line, run):
    quoted, loose = (run(f"{text} --format json") for text in (line, line.replace("'", "")))
    assert _answer(loose) == _answer(quoted)
    assert not loose.err


@pytest.mark.parametrize(
    ("line", "tidy"),
    [
        ("draw --dead 3d As Ks Qs Js 2d --to flush", "draw AsKsQsJs2d --dead 3d --to flush"),
        ("outs --board 2h7hJc Ah Kh", "outs AhKh --board 2h7hJc"),
        ("outs Ah --against QdQc Kh --board 2h7hJc", "outs AhKh --against QdQc --board 2h7hJc"),
        ("outs --board 2c As Ks --to flush", "outs AsKs --board 2c --to flush"),
        ("equity AsKs vs QdQc", "equity AsKs QdQc"),
        ("equity As Ks vs QQ", "equity AsKs QQ"),
        ("equity AsKs VS Qd Qc v Jd Jc", "equity AsKs QdQc JdJc"),
        ("rank As Ks vs Qd Qc", "rank AsKs QdQc"),
        ("equity AsKs QQ+, AKs", "equity AsKs 'QQ+, AKs'"),
        ("equity AsKs JJ+ !AA", "equity AsKs 'JJ+ !AA'"),
        ("equity AsKs --against QQ+, AKs", "equity AsKs 'QQ+, AKs'"),
        ("equity JsJh AhKh, AdKd", "equity JsJh 'AhKh, AdKd'"),
        ("equity AsKs, QdQc", "equity AsKs QdQc"),
    ],
)
def test_a_hand_may_follow_a_flag(line, tidy, run):
    assert _answer(run(f"{line} --format json")) == _answer(run(f"{tidy} --format json"))


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("equity AsKs Qd Qc", ["QdQc", "Qd? Qc?"]),
        ("equity As Ks QQ+", ["AsKs"]),
        ("equity As Ks --against QdQc", ["AsKs"]),
        ("equity As Ks 7c random --game stud", ["AsKs"]),
        ("equity AsKs, QdQc JhJd", ["'AsKs,QdQc'", "'AsKs vs QdQc'"]),
        ("equity AA, KK", ["'AA,KK'", "'AA vs KK'"]),
        ("equity --board 2c 7d Jh As Ks QQ", ["quotes"]),
        ("equity AsKsQsJs --game double-board-omaha --board 2c7hTd", ['"2c7hTd /"']),
        ("rank AsKs QdQc --board 2c7hTd3s4s5s", ["board_size"]),
        ("rank AsKs QdQc --board 2c7hTd3s4s5s --game holdem", ["board_size"]),
    ],
)
def test_cards_that_could_be_grouped_in_two_ways_are_refused(line, offers, run):
    done = run(line)
    assert done.status == 2
    assert all(offer in done.err for offer in offers), done.err


@pytest.mark.parametrize(
    "seats",
    ["AsKs Qd? Qc?", "As QQ+ Kd", "2c2d9h As Ks --game stud", "AsKs --against Qd --against Qc"],
)
def test_seats_of_one_known_card(seats, run):
    assert len(_answer(run(f"equity {seats} --deals 100 --format json"))["players"]) == 3
