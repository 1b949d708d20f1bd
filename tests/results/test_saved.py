import codecs
import csv
import warnings
from concurrent.futures import ThreadPoolExecutor

import pandas
import pytest

import wildodds as wo
from wildodds.text import files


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
