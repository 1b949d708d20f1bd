"""The shell's state, and what each line does to it."""

import os
import re
import shlex
import sys
import textwrap
from typing import Any

import click

import wildodds as wo
from wildodds.cards.named import Name, members, read_names
from wildodds.cards.notation import names
from wildodds.cli import bpsim
from wildodds.cli.console import wants_colour
from wildodds.cli.listing import LISTED, spelling
from wildodds.cli.options import running
from wildodds.engine.options import DEFAULT_DEALS, OPTIONS
from wildodds.errors import CutShort, WildoddsError, quote, suggest
from wildodds.game.fields import FIELDS, changed_fields, with_changes
from wildodds.game.game import PLAIN, Game, read_game
from wildodds.results.render.text import draw, printable
from wildodds.text import files

HELP = """\
players N   decks N   handsize N   jokers N     set up the game
wild CARDS  add CARDS  remove CARDS             each adds to those so far
unwild [CARDS]                                  some wilds, or all of them
deals N     seed N|none                         how many deals, and which
go                                              deal, and print the win table
show        reset      quit
load FILE|PRESET       save FILE

Any other field of a game is set the same way: bugs 1, ranking high-low.
These run on the current game, with their usual flags ('help rank' shows them):"""
_ACTIONS = ("go", "unwild", "hands", "seed", "show", "reset", "load", "save", "help", "quit")
"""Each is a method of `Session`, which takes the rest of the line."""
_NICKNAMES = {"exit": "quit", "q": "quit", "?": "help", "deals": "hands", "game": "load"}
_PROMPT = re.compile(r"(?i)\s*(?:(?:bpsim|wildodds)\s*>\s*)*")
_COMMENT = re.compile(r"""("[^"]*"|(?<!\w)'[^']*')|(?:^(?:;|```|(?i:rem)\b)|#|(?<!\S)//).*""")
_TWO_WORDS = r"(?:hand|board)\s+size|draw\s+rounds|max\s+discards"
_QUOTES = str.maketrans("‘’“”\xa0", "''\"\" ", "\ufeff\u200b")


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text


def _place(path: str) -> str:
    return os.path.realpath(os.path.expanduser(path))


def _say(text: str) -> None:
    print(printable(text), flush=True)


class Session:
    """The settings are checked one by one as they are typed, and together only when used."""

    def __init__(self, commands: click.Group, settings: dict[str, Any]) -> None:
        self.commands = {name: c for name, c in commands.commands.items() if name != "shell"}
        self.settings = settings
        self.dealing: dict[str, Any] = {}
        self.finished = self.at_terminal = False
        self.own_files: set[str] = set()
        """Those that were loaded or saved here, which `save` replaces without asking."""

    def words(self) -> list[str]:
        """Everything that a line can start with."""
        fields = ["handsize" if field == "hand_size" else field for field in FIELDS]
        return [*_ACTIONS, "deals", *fields, *self.commands]

    def remember(self, path: str) -> None:
        self.own_files.add(_place(path))

    def run(self, line: str) -> None:
        line = _PROMPT.sub("", line.translate(_QUOTES), count=1)
        line = _COMMENT.sub(lambda match: match[1] or "", line).strip()
        match = re.fullmatch(rf"(?is)({_TWO_WORDS}|[^\s=:]+)\s*[=:]?\s*(.*?)\s*;?", line)
        if not line:
            return
        typed, rest = (match[1].rstrip(";"), match[2]) if match else (line, "")
        spelt = files.spelling(_NICKNAMES.get(typed.lower(), typed))
        known = [*_ACTIONS, *FIELDS, *self.commands]
        word = next((word for word in known if files.spelling(word) == spelt), None)
        if word is None:
            hint = suggest(typed, self.words(), "Try help.")
            raise WildoddsError(f"Unknown command {quote(typed)}. {hint}")
        if rest and word in ("go", "show", "reset", "quit"):
            raise WildoddsError(f"{word} takes nothing after it, not {quote(rest)}.")
        if word in _ACTIONS:
            getattr(self, f"_{word}")(_unquoted(rest))
        elif word in FIELDS:
            self._set(word, _unquoted(rest))
        else:
            with files.sparing_inputs():
                for path in self.own_files:
                    files.spare(path)
                self._command(word, rest)

    def _set(self, field: str, text: str) -> None:
        option = FIELDS[field].option
        if not text and option.metavar:
            raise WildoddsError(f"{field} needs a value after it.")
        value = option.read(field, text or True)
        changes = {field: text if option.adds_up and field in self.settings else value}
        self.settings = with_changes(self.settings, changes)
        _say(bpsim.setting_line(field, self.settings[field]))

    def _unwild(self, text: str) -> None:
        wilds: list[str] = []
        if text.lower() not in ("", "all"):
            tamed = {card for name in read_names("wild", text) for card in members(name)}
            now = self.settings.get("wild", ())
            if not any(tamed.intersection(members(name)) for name in now):
                raise WildoddsError(
                    f"{quote(text)} is not wild. {bpsim.setting_line('wild', now)}."
                )
            for name in now:
                left = [card for card in members(name) if card not in tamed]
                wilds += [name] if len(left) == len(members(name)) else map(Name, names(left))
        self.settings["wild"] = read_names("wild", wilds)
        _say(bpsim.setting_line("wild", self.settings["wild"]))

    def _hands(self, text: str) -> None:
        self.dealing["deals"] = OPTIONS["deals"].read("deals", text)
        _say(self._dealing_lines()[0])

    def _seed(self, text: str) -> None:
        if text.lower() in ("none", "random"):
            self.dealing.pop("seed", None)
        else:
            self.dealing["seed"] = OPTIONS["seed"].read("seed", text)
        _say(self._dealing_lines()[1])

    def _dealing_lines(self) -> list[str]:
        return [
            f"Deals: {self.dealing.get('deals', DEFAULT_DEALS):,}",
            f"Seed: {self.dealing.get('seed', 'a new one for each run')}",
        ]

    def _show(self, _: str) -> None:
        for line in (*bpsim.setting_lines(self.settings), *self._dealing_lines()):
            _say(line)

    def _reset(self, _: str) -> None:
        self.settings, self.dealing = {}, {}
        _say(f"Reset to {PLAIN}")

    def _load(self, name: str) -> None:
        if not name:
            raise WildoddsError("load needs a file or a preset after it.")
        with files.sparing_inputs(anew=True):  # so that it can be saved again
            game = read_game(name)
        self.remember(name)
        self.settings = settings_of(game)
        _say(f"Loaded {game}")

    def _save(self, path: str) -> None:
        if not path:
            raise WildoddsError("save needs a file name after it, such as friday.toml.")
        game = Game(**self.settings)
        with files.sparing_inputs():
            files.check_writable(path)
        is_other = os.path.exists(target := _place(path)) and target not in self.own_files
        if is_other and self.at_terminal and not click.confirm(f"Replace {printable(path)}?"):
            return
        game.save(path)
        self.remember(path)
        _say(f"Saved {path}")

    def _help(self, topic: str) -> None:
        if spelling(topic) in self.commands:
            self._command(spelling(topic), "--help")
        else:
            print(f"{HELP}\n{textwrap.fill(', '.join(self.commands), 80, break_on_hyphens=False)}")

    def _quit(self, _: str) -> None:
        self.finished = True

    def _go(self, _: str) -> None:
        game, stopped = Game(**self.settings), False
        try:
            with running(**self.dealing) as keywords:
                table = wo.simulate(game, **keywords)
        except CutShort as stop:
            table, stopped = stop.partial, True
        print(f"\n{draw(bpsim.report(table), colour=wants_colour(sys.stdout))}\n", flush=True)
        if stopped:
            raise KeyboardInterrupt

    def _command(self, name: str, rest: str) -> None:
        reader = shlex.shlex(rest, posix=True)
        reader.whitespace_split, reader.commenters = True, ""
        reader.escape = ""  # for Windows paths
        try:
            arguments = list(reader)
        except ValueError:
            raise WildoddsError(f"A quote is not closed in {quote(rest)}.") from None
        command, defaults = self.commands[name], dict(self.dealing)
        if LISTED[name].prefers_exact:
            defaults.pop("deals", None)
        takes_game = any(option.name == "game" for option in command.params)
        if not takes_game and "decks" in self.settings:  # as for a shoe
            defaults["decks"] = self.settings["decks"]
        try:
            status = command.main(
                arguments,
                prog_name=name,
                standalone_mode=False,
                obj=dict(self.settings),
                default_map={key: str(n) for key, n in defaults.items()},
                token_normalize_func=spelling,
            )
        except click.ClickException as error:
            raise WildoddsError(error.format_message()) from None
        except click.Abort:
            raise KeyboardInterrupt from None
        if status == 130:
            raise KeyboardInterrupt


def settings_of(game: Game) -> dict[str, Any]:
    """The sizes always count as set, so that equity does not take the game for hold'em."""
    return changed_fields(game) | {"hand_size": game.hand_size, "board_size": game.board_size}
