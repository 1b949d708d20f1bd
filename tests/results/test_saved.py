import warnings
from concurrent.futures import ThreadPoolExecutor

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
