import json

import pytest


@pytest.mark.parametrize("command", ["simulate", "count"])
@pytest.mark.parametrize("name", ["baseball", "follow the queen"])
def test_a_game_may_be_named_without_its_flag(command, name, run):
    done = run(f"{command} {name} --deals 100 --format json")
    assert json.loads(done.out)["game"]["name"] == name.replace(" ", "-")
    assert "given twice" in run(f"{command} {name} --game stud").err
