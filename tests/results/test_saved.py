import codecs
import csv
import dataclasses
import warnings
from concurrent.futures import ThreadPoolExecutor

import pandas
import pytest

import wildodds as wo
from wildodds import limits
from wildodds.questions.starts.hands import Start
from wildodds.results.render import data
from wildodds.text import files

LONG_START = Start(hand="Joker As Ks Qs", combos=100_000, equity=0.1 + 0.2, margin=0.01 / 3)


def test_loading_gives_no_notes_and_silences_no_other_thread(tmp_path, monkeypatch):
    with pytest.warns(wo.WildoddsWarning):
        wo.rank(["As"], wo.Game(wild="2s")).save(tmp_path / "saved.json")
    known_keys = files.known_keys

    def while_the_game_loads(*arguments):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(wo.Game, wild="3s").result()
        return known_keys(*arguments)

    monkeypatch.setattr(files, "known_keys", while_the_game_loads)
    with warnings.catch_warnings(record=True, action="always") as notes:
        assert wo.load_result(tmp_path / "saved.json").game.wild == ("2s",)
    assert ["three of spades" in str(note.message) for note in notes] == [True]


@pytest.mark.parametrize(("name", "mark"), [("Zoe", b""), ("Zoë", codecs.BOM_UTF8)])
def test_a_saved_csv_has_a_byte_order_mark_only_if_it_needs_one(name, mark, run, tmp_path):
    printed = run(f"rank As --name {name} --format csv --output out.csv").out
    assert printed.startswith("game,")
    assert (tmp_path / "out.csv").read_bytes() == mark + printed.encode()
    assert pandas.read_csv(tmp_path / "out.csv").game[0].startswith(name)
    with open(tmp_path / "out.csv", encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["game"].startswith(name)


def test_the_longest_list_of_starts_is_within_what_opens():
    found = wo.starts("chicago", cards=2, deals=1000, seed=1)
    few, more = (
        data.as_json(dataclasses.replace(found, starts=(LONG_START,) * n).to_dict()) for n in (1, 2)
    )
    # The engine's limit of 500,000 leaves out the starts that some renaming of suits keeps.
    assert 600_000 * (len(more) - len(few)) < limits.LARGEST_RESULT
    marks = [sum(map(text.count, ",[{")) for text in (few, more)]
    assert 600_000 * (marks[1] - marks[0]) < limits.MOST_SAVED_VALUES


def test_json_that_will_not_open_again_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(data, "LARGEST_RESULT", 100)
    with pytest.warns(wo.WildoddsWarning, match="more than load_result opens"):
        wo.rank(["As"]).save(tmp_path / "saved.json")
