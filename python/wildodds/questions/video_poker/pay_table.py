"""`PayTable`: a video poker game, from a preset, a TOML file or a mapping."""

import dataclasses
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import resources
from typing import Any, Self

from wildodds.cards.named import Named
from wildodds.errors import WildoddsError, quote
from wildodds.game.game import Game
from wildodds.limits import MOST_MACHINE_JOKERS, MOST_PAY_LINES
from wildodds.questions.video_poker.pay_lines import PayLine, line_name, read_line, read_pay
from wildodds.text import files
from wildodds.text.values import named_numbers, one_of, whole_number

PAY_TABLES = ("jacks-or-better", "bonus", "double-double-bonus", "deuces-wild", "joker-poker")
_SETTINGS = ("format_version", "name", "wild", "jokers", "pays")


def _sections(table: dict[str, Any]) -> dict[str, Any]:
    """The settings, with every other key as a pay line, whether or not it stands under [pays]."""
    is_setting = {key: files.spelling(key) in map(files.spelling, _SETTINGS) for key in table}
    settings = files.known_keys({k: v for k, v in table.items() if is_setting[k]}, _SETTINGS)
    lines = {key: value for key, value in table.items() if not is_setting[key]}
    inner = settings.pop("pays", None)
    if inner is None and len(lines) == 1:
        ((name, only),) = lines.items()
        if isinstance(only, dict) and not isinstance(only.get("pays", {}), int | float | str):
            inner, lines = {"name": name} | only if "name" not in settings else only, {}
    if inner is None:
        return settings | {"pays": lines}
    if not isinstance(inner, dict):
        raise WildoddsError("pays must be a table of lines, under the heading [pays].")
    # A setting that was added at the end of the file falls under the last heading.
    below = _sections(inner)
    for key in (*(settings.keys() & below.keys()), *(lines.keys() & below["pays"].keys())):
        raise WildoddsError(f"The key {quote(key)} is given twice. Keep one.")
    return settings | below | {"pays": lines | below["pays"]}


@dataclass(frozen=True, init=False)
class PayTable:
    """What one coin pays, with one deck. docs/files.md lists the names that a line can have.

    >>> PayTable({"royal_flush": 800, "tens_or_better": 1}).lines[1].ranks
    'TJQKA'
    """

    name: str
    wild: tuple[str, ...]
    jokers: int
    lines: tuple[PayLine, ...]

    def __init__(
        self, pays: Mapping[str, Any], *, wild: Named = (), jokers: int = 0, name: str = ""
    ) -> None:
        game = Game(
            wild=wild, jokers=whole_number("jokers", jokers, 0, MOST_MACHINE_JOKERS), name=name
        )
        if not isinstance(pays, Mapping) or not 1 <= len(pays) <= MOST_PAY_LINES:
            raise WildoddsError(
                f"A pay table has 1 to {MOST_PAY_LINES} lines, such as full_house = 9."
            )
        lines = tuple(read_line(str(line), value, game.wild) for line, value in pays.items())
        for place, line in enumerate(lines):
            if not (game.wild or game.jokers) and (
                0 not in line.wilds or line.category == "five_of_a_kind"
            ):
                raise WildoddsError(f"{quote(line.name)} needs wild cards. Set wild or jokers.")
            for other in lines[:place]:
                if other.name == line.name or other == dataclasses.replace(
                    line, name=other.name, pays=other.pays
                ):
                    raise WildoddsError(
                        f"{quote(other.name)} and {quote(line.name)} are the same line. Keep one."
                    )
        vars(self).update(name=game.name, wild=game.wild, jokers=game.jokers, lines=lines)

    @classmethod
    def preset(cls, name: str) -> Self:
        """jacks-or-better, bonus, double-double-bonus, deuces-wild or joker-poker."""
        file = (
            resources.files("wildodds.questions.video_poker")
            / "pay_tables"
            / f"{one_of('pay table', name, PAY_TABLES)}.toml"
        )
        with resources.as_file(file) as path:
            return cls.load(path)

    @classmethod
    def load(cls, path: files.Path) -> Self:
        table = files.read_toml(path)
        try:
            files.check_version(table.get("format_version", 1))
            settings = _sections(table)
            files.check_version(settings.pop("format_version", 1))
            return cls(**settings)
        except WildoddsError as error:
            raise WildoddsError(f"{os.fspath(path)}: {error}") from None

    def paying(self, changes: Mapping[str, Any] | Iterable[str]) -> Self:
        """This table with some of its lines paying differently."""
        lines = {line.name: line for line in self.lines}
        for typed, pays in named_numbers("pay", changes, 100 * MOST_PAY_LINES):
            name = line_name(typed) if isinstance(typed, str) else None
            if name not in lines:
                raise WildoddsError(
                    f"Unknown pay line {quote(typed)}. This table has: {', '.join(lines)}."
                )
            lines[name] = dataclasses.replace(lines[name], pays=read_pay(pays))
        pays = {
            name: {k: v for k, v in vars(line).items() if k != "name" and v is not None}
            for name, line in lines.items()
        }
        return type(self)(pays, wild=self.wild, jokers=self.jokers, name=self.name)
