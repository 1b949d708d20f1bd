"""Ranges as spreadsheets save them."""

import csv
import io
import random

import pytest

import wildodds as wo

HANDS = {
    "holdem": ["AA", "22", "AKs", "75o", "AhQd", "JJ-99"],
    "omaha": ["AsKsQhJh", "AAA*", "9876", "KKQQds", "2c2d2h2s"],
}


@pytest.mark.filterwarnings("ignore:The range was read as a column")
@pytest.mark.parametrize("game", HANDS)
def test_columns_in_any_style_read_back(game):
    rng = random.Random(1)
    for _ in range(60):
        wanted = {hand: rng.choice([1, 0.5, 0.25, 0.75]) for hand in rng.sample(HANDS[game], 3)}
        wanted[next(iter(wanted))] = 0.125
        scale, sign = rng.choice([(1, ""), (100, ""), (100, "%")])
        point, text = rng.choice(".,"), io.StringIO()
        quoting = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
        sheet = csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting)
        if sign or rng.random() < 0.5:
            sheet.writerow(
                rng.choice([("hand", "weight"), ("Combos", "Freq" + " (%)" * (scale > 1))])
            )
        for hand, weight in wanted.items():
            sheet.writerow([hand, f"{weight * scale:g}{sign}".replace(".", point)])
        sheet.writerow(["", ""] if quoting == csv.QUOTE_MINIMAL else [])
        assert wo.Range(text.getvalue(), game) == wo.Range(wanted, game), text.getvalue()


@pytest.mark.parametrize("text", ["AA,75\nKK,55\n", "AA\t75\nKK\t55", "AA,50%\nKK,25%"])
def test_weights_that_could_all_be_hands_get_a_note(text):
    with pytest.warns(wo.WildoddsWarning, match="hand,weight"):
        assert set(wo.Range(text).values()) == {1}


def test_a_seat_takes_columns(run, tmp_path):
    (tmp_path / "range.csv").write_text("hand,weight\nAA,75\nKK,25\n")
    assert "AA:75% KK:25%" in run("equity @range.csv QQ --board 2c7d9h3s").out
