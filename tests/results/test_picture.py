import os
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib
import pytest
from PIL import Image

import wildodds as wo
from wildodds.results.render import file_contents

SETTINGS = {
    "text.usetex": True,
    "text.color": "white",
    "font.size": 60,
    "font.family": "No Such Font",
    "figure.facecolor": "black",
    "savefig.transparent": True,
    "savefig.dpi": 5,
    "svg.fonttype": "none",
}


@pytest.fixture(scope="module")
def table():
    return wo.simulate(wo.Game(name="Zoë 麻雀 <&> \uffff", players=8), deals=20_000, seed=1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["out.png", "out.svg"])
def test_threads_and_the_users_settings_change_nothing_and_are_unchanged(name, table):
    alone, filters = file_contents(table, name), list(warnings.filters)
    with matplotlib.rc_context(SETTINGS), ThreadPoolExecutor(4) as threads:
        drawn = [threads.submit(file_contents, table, name) for _ in range(4)]
        while not all(future.done() for future in drawn):
            assert matplotlib.rcParams["font.size"] == 60
    assert {future.result() for future in drawn} == {alone}
    assert warnings.filters == filters


def test_settings_that_matplotlib_cannot_even_load(tmp_path):
    command = [sys.executable, "-m", "wildodds", "games", "--output", tmp_path / "out.png"]
    done = subprocess.run(command, env=os.environ | {"MPLBACKEND": "gone"}, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_png_is_dark_on_white_and_clear_of_its_edges(table, tmp_path):
    table.save(tmp_path / "out.png")
    with Image.open(tmp_path / "out.png") as image:
        left, top, right, bottom = image.convert("L").point(lambda grey: grey < 100).getbbox()
        assert all(10 < gap < 60 for gap in (left, top, image.width - right, image.height - bottom))


def test_an_svg_holds_its_words(table):
    words = "".join(ElementTree.fromstring(file_contents(table, "out.svg")).itertext())
    assert "Zoë 麻雀 <&>" in words
    assert "Three of a kind" in words


def test_every_combination_fits_a_picture_with_names_clear_of_the_boxes():
    game = wo.Game.preset("holdem", decks=2, jokers=2)
    found = wo.equity(["random", "AA"], game, board="2c7dJh3sKs", by="combo")
    parts = list(ElementTree.fromstring(file_contents(found, "out.svg")))
    starts = {round(float(p.get("x"))) for p in parts if p.text in found.by_combo}
    boxes = {(float(p.get("x")), float(p.get("width"))) for p in parts if p.get("stroke")}
    assert found.by_combo.keys() <= {part.text for part in parts}
    assert not any(abs(start - x - width) < 1 for start in starts for x, width in boxes)
