"""The command line. It parses and prints; the library does the rest."""

import atexit
import codecs
import gc
import io
import os
import sys

import click

from wildodds.cli.console import complain, notes_on_stderr
from wildodds.cli.listing import Commands
from wildodds.errors import WildoddsError

_NEAREST = str.maketrans({"·": "*", "−": "-", "²": "^2", "³": "^3", "⁴": "^4", "⁵": "^5"})


@click.group(
    cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="wildodds", message="wildodds %(version)s")
def wildodds() -> None:
    """What wins at my table? Odds for any poker game: several decks, jokers, wild cards.

    \b
    Example:
      wildodds simulate --players 8 --decks 2 --hand-size 5 --wild 5
    """


def _run() -> int:
    try:
        with notes_on_stderr():
            status = wildodds.main(prog_name="wildodds", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        complain(error.format_message())
        return 2
    except WildoddsError as error:
        complain(str(error))
        return 2
    except (click.Abort, KeyboardInterrupt):
        return 130
    return status if isinstance(status, int) else 0


def _plain(error: UnicodeError) -> tuple[str, int]:
    """For a console that is not UTF-8: the nearest ASCII, or else an escape."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_NEAREST)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def main() -> None:
    atexit.register(gc.freeze)  # collecting garbage on the way out is a tenth of a short command
    codecs.register_error("wildodds.plain", _plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="wildodds.plain")
    try:
        sys.exit(_run())
    except OSError as error:
        # Python flushes stdout again as it exits, which would fail with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            complain(f"Cannot write the answer: {error.strerror}.")
        sys.exit(1)
