"""`wildodds shell`: a prompt at a terminal, or a script from a file or a pipe."""

import contextlib
import sys
from typing import TYPE_CHECKING

import click

from wildodds.cards.notation import plural
from wildodds.cli.console import complain
from wildodds.cli.listing import command
from wildodds.cli.options import game_options
from wildodds.errors import WildoddsError
from wildodds.game.fields import RANKINGS, changed_fields
from wildodds.game.presets import PRESETS
from wildodds.text import files

if TYPE_CHECKING:
    from wildodds.cli.session import Session
    from wildodds.game.game import Game

PROMPT = "wildodds> "


def _run_script(session: "Session", text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        try:
            session.run(line)
        except WildoddsError as error:
            raise WildoddsError(f"line {number}: {error}") from None
        if session.finished:
            return


def _choices(session: "Session", before: list[str], word: str) -> list[str]:
    """What could complete `word`, after the words `before` it."""
    import glob

    first = before[0].lower() if before else "help"
    if first in session.commands and word.startswith("-"):
        return [flag for option in session.commands[first].params for flag in option.opts]
    if first in ("load", "save"):
        return [*glob.glob(glob.escape(word) + "*"), *(PRESETS if first == "load" else ())]
    if first in ("wild", "unwild", "add", "remove"):
        return [*map(plural, range(13)), "deuces", "one-eyed jacks", "suicide king"]
    return [*RANKINGS] if first == "ranking" else session.words() if first == "help" else []


def _edit_lines(session: "Session") -> None:
    """History, editing and completion, where Python has readline."""
    if sys.platform == "win32":
        return  # its console edits lines itself
    with contextlib.suppress(ImportError):
        import readline

        def complete(word: str, index: int) -> str | None:
            before = readline.get_line_buffer()[: readline.get_begidx()].split()
            choices = _choices(session, before, word)
            found = [one for one in choices if one.lower().startswith(word.lower())]
            return f"{found[index]} " if index < len(found) else None

        readline.set_completer(complete)
        readline.set_completer_delims(" \t,")
        readline.parse_and_bind(
            "bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete"
        )


def _converse(session: "Session") -> None:
    _edit_lines(session)
    session.at_terminal = True
    click.echo("Set up a game, then type go. For the commands, type help.")
    while not session.finished:
        try:
            for line in input(PROMPT).splitlines():
                session.run(line)
        except (WildoddsError, UnicodeDecodeError) as error:
            complain(str(error))
        except (KeyboardInterrupt, click.Abort):
            click.echo()
        except EOFError:
            click.echo()
            return


@command("shell")
@click.argument("script", required=False)
@game_options()
def shell(script: str | None, game: "Game") -> None:
    """
    Type settings such as 'players 8' and 'wild 5', then 'go' or any other command. It takes the
    scripts of bpsim, the Berg Poker Simulator.

    It runs SCRIPT, or standard input if that is not a terminal, and stops at a bad line. The flags
    set the game that it starts with.

    \b
    Example:
      wildodds shell
      wildodds shell --game baseball --players 6
    """

    from wildodds.cli.session import Session, settings_of

    context = click.get_current_context()
    commands = context.find_root().command
    assert isinstance(commands, click.Group)
    sizes = {key: getattr(game, key) for key in ("hand_size", "board_size") if context.params[key]}
    name = context.params["game"]
    session = Session(commands, settings_of(game) if name else changed_fields(game) | sizes)
    if name:
        session.remember(name)
    with files.sparing_inputs(anew=True):  # the game's own file can be saved again
        if script not in (None, "-"):
            _run_script(session, files.read_text(str(script)))
        elif sys.stdin is not None and sys.stdin.isatty():
            _converse(session)
        elif sys.stdin is not None:
            _run_script(session, files.read_stream(sys.stdin.buffer, "the script"))
