import codecs
import csv
import warnings
from concurrent.futures import ThreadPoolExecutor

import pandas
import pytest

import wildodds as wo


def test_loading_gives_no_notes_and_silences_no_other_thread(tmp_path):
    with pytest.warns(wo.WildoddsWarning):
        wo.rank(["As"], wo.Game(wild="2s")).save(tmp_path / "saved.json")
    with warnings.catch_warnings(record=True, action="always") as notes:
        filters = list(warnings.filters)
        with ThreadPoolExecutor(4) as threads:
            loads = [threads.submit(wo.load_result, tmp_path / "saved.json") for _ in range(400)]
            for _ in range(400):
                wo.Game(wild="2s")
        assert warnings.filters == filters
    assert {load.result().game.wild for load in loads} == {("2s",)}
    assert len(notes) == 400


@pytest.mark.parametrize(("name", "mark"), [("Zoe", b""), ("Zoë", codecs.BOM_UTF8)])
def test_a_saved_csv_has_a_byte_order_mark_only_if_it_needs_one(name, mark, run, tmp_path):
    printed = run(f"rank As --name {name} --format csv --output out.csv").out
    assert printed.startswith("game,")
    assert (tmp_path / "out.csv").read_bytes() == mark + printed.encode()
    assert pandas.read_csv(tmp_path / "out.csv").game[0].startswith(name)
    with open(tmp_path / "out.csv", encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["game"].startswith(name)
