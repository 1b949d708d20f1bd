import re

import click
import pytest

import wildodds as wo
from wildodds.cli import wildodds


def test_the_first_page_fits_a_terminal_and_has_every_command(run):
    lines = run("--help").out.splitlines()
    assert len(lines) <= 24 and max(map(len, lines)) < 80
    assert [line.split()[0] for line in lines if line[0] == " "] == list(wildodds.commands)
    assert run(lines[-1].removeprefix("Example: wildodds")).status == 0
    assert run("").out == run("help").out == run("--help").out


@pytest.mark.parametrize("name", sorted(wildodds.commands.keys() - {"shell"}))
def test_the_examples_run_and_the_function_exists(name, run):
    page = run(f"help {name}").out
    examples = re.findall(r"(?m)^    wildodds (.*)", page)
    assert examples
    for example in examples:
        done = run(example)
        assert (done.status, done.err) == (0, "")
        assert done.out
    assert callable(getattr(wo, re.search(r"wildodds\.(\w+)\(\)", page)[1]))


def test_every_option_is_listed_and_shared_ones_come_in_one_order(run):
    pages = {}
    for name, command in wildodds.commands.items():
        pages[name] = re.findall(
            r"(?m)^  (--[\w-]+)", run(f"{name} --help").out.partition("Example:")[2]
        )
        options = [one.opts[0] for one in command.params if isinstance(one, click.Option)]
        assert sorted(pages[name]) == sorted(options)
    for name in ("simulate", "starts", "count", "rank", "outs", "draw", "range", "long-run"):
        common = set(pages[name]) & set(pages["equity"])
        assert [f for f in pages[name] if f in common] == [
            f for f in pages["equity"] if f in common
        ]


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("frequencies", "Did you mean 'count'?"),
        ("odds", "--help"),
        ("simulate --json", "'--format json'"),
        ("simulate --hands 100", "'--deals'"),
        ("simulate --board 2c3c4c", "It is for: rank, equity,"),
        ("outs --hand AsKs", "straight after outs"),
        ("long-run 'pocket aces'", "For example: wildodds long-run --event"),
        ("chance", "For example: wildodds chance --unseen"),
        ("draw five-card-draw", "--game five-card-draw"),
        ("equity omaha AsKsQsJs", "--game omaha"),
        ("starts AKs", "--hand 'AKs'"),
    ],
)
def test_a_likely_slip_is_told_what_to_type(line, hint, run):
    done = run(line)
    assert (done.status, done.err.count("\n")) == (2, 1)
    assert hint in done.err


@pytest.mark.parametrize(
    ("line", "usual"),
    [
        ("count --hand_size=3", "count --hand-size 3"),
        ("long_run --one_in 6", "long-run --one-in 6"),
        ("equity AsKs --against QQ --board 2c3c4d", "equity AsKs QQ --board 2c3c4d"),
        ("sheet guts --game stud --deals 99 --seed 1", "sheet guts stud --deals 99 --seed 1"),
    ],
)
def test_a_name_works_wherever_it_is_expected(line, usual, run):
    assert run(line) == run(usual)
    assert run(line).status == 0
