"""The public surface, a fact to a line. Run this file to add new facts to data/surface.txt."""

import dataclasses
import inspect
import json
import shlex
from pathlib import Path

import click
from click.testing import CliRunner

import wildodds as wo
from examples import EXAMPLES
from wildodds.cli import wildodds
from wildodds.cli.session import _NICKNAMES, Session
from wildodds.game.presets import NICKNAMES
from wildodds.questions.video_poker.pay_lines import PayLine

RECORD = Path(__file__).parent / "data" / "surface.txt"
_FREE_KEYS = (
    *("ranks", "categories", "grid", "fractions", "values"),
    *("blockers", "by_combo", "by_class", "by_card", "by_board[].made"),
)


def _parameters(name, function):
    for place, one in enumerate(inspect.signature(function).parameters.values()):
        where = "keyword" if one.kind is one.KEYWORD_ONLY else f"{one.kind.name.lower()} {place}"
        yield f"python {name}({one.name}) {where}, " + (
            "required" if one.default is one.empty else repr(one.default)
        )


def _python():
    yield from (f"python PayTable.lines[].{field.name}" for field in dataclasses.fields(PayLine))
    for name in dir(wo):
        yield f"python {name}"
        value = getattr(wo, name)
        if value in (wo.Game, wo.PayTable, wo.Range) or inspect.isroutine(value):
            yield from _parameters(name, value)
        if dataclasses.is_dataclass(value):
            yield from (f"python {name}.{field.name}" for field in dataclasses.fields(value))
            for method, function in inspect.getmembers(value, inspect.isroutine):
                inherited = wo.Result in value.__mro__[1:] and hasattr(wo.Result, method)
                if method[0] != "_" and not inherited:
                    yield f"python {name}.{method}"
                    yield from _parameters(f"{name}.{method}", function)


def _keys(value, path):
    if isinstance(value, dict):
        for key, item in value.items():
            step = "*" if path.endswith(_FREE_KEYS) else key
            yield f"{path}.{step}"
            if key != "game" or path == "json win_table":
                yield from _keys(item, f"{path}.{step}")
    elif isinstance(value, list):
        for item in value:
            yield from _keys(item, path + "[]")


def _commands():
    for name, command in wildodds.commands.items():
        for one in command.params:
            flags = (
                [*one.opts, *one.secondary_opts] if isinstance(one, click.Option) else ["ARGUMENT"]
            )
            yield from (f"command {name} {flag}{' required' * one.required}" for flag in flags)
    yield from (f"shell {word}" for word in (*Session(wildodds, {}).words(), *_NICKNAMES))
    yield from (f"preset {nickname} is {name}" for nickname, name in NICKNAMES.items())
    yield from (f"preset {listing.game!r}" for listing in wo.games().games)
    for example, line in EXAMPLES.items():
        data, table = (
            CliRunner().invoke(wildodds, [*shlex.split(line), "--format", form]).stdout
            for form in ("json", "csv")
        )
        yield from _keys(json.loads(data), f"json {example.partition('-')[0]}")
        yield from (f"csv {example} {column}" for column in table.splitlines()[0].split(","))


def current():
    return {*_python(), *_commands()}


def recorded():
    return set(RECORD.read_text("utf-8").splitlines())


if __name__ == "__main__":
    RECORD.write_text("".join(f"{fact}\n" for fact in sorted(current() | recorded())), "utf-8")
