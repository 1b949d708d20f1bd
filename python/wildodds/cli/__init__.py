"""The command line. It parses and prints; the library does the rest."""

import atexit
import codecs
import errno
import gc
import io
import os
import sys

import click

from wildodds.cli.console import complain, discard, notes_on_stderr
from wildodds.cli.listing import Commands, spelling
from wildodds.errors import WildoddsError

_NEAREST = str.maketrans({"·": "*", "−": "-", "²": "^2", "³": "^3", "⁴": "^4", "⁵": "^5"})


@click.group(
    cls=Commands,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "token_normalize_func": spelling,
    },
)
@click.version_option(package_name="wildodds", message="wildodds %(version)s")
def wildodds() -> None:
    """`Commands` writes its help."""


def _run() -> int:
    try:
        with notes_on_stderr():
            # On Windows click would take a * or ???? among the cards for a pattern of file names.
            status = wildodds.main(
                prog_name="wildodds", standalone_mode=False, windows_expand_args=False
            )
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


def _stand_in_for_closed_streams() -> None:
    """Python leaves them as None. Errors then go nowhere, and an answer fails to be written."""
    for name, mode in (("stdout", os.O_RDONLY), ("stderr", os.O_WRONLY)):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, mode), "w", encoding="utf-8"))


def main() -> None:
    _stand_in_for_closed_streams()
    atexit.register(gc.freeze)  # collecting garbage on the way out is a tenth of a short command
    codecs.register_error("wildodds.plain", _plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="wildodds.plain")
    try:
        sys.exit(_run())
    except OSError as error:
        discard(sys.stdout)
        if not isinstance(error, BrokenPipeError):
            cause = "standard output is closed" if error.errno == errno.EBADF else error.strerror
            complain(f"Cannot write the answer: {cause or error}.")
        sys.exit(1)
