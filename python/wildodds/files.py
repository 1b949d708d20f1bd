"""Reading files as people save them, and writing them whole or not at all."""

import codecs
import contextlib
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from wildodds.errors import WildoddsError, quote, snake_case, suggest, whole_number

Path: TypeAlias = str | os.PathLike[str]

LARGEST_FILE = 1 << 20
FORMAT_VERSION = 1
"""Of game files, pay tables and saved results alike."""


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with any line endings."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        with contextlib.suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    raise WildoddsError("It is not a text file. Save it as plain text in UTF-8.")


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    name = os.fspath(path)
    try:
        with open(os.path.expanduser(name), "rb") as file:
            data = file.read(largest + 1)
        if len(data) > largest:
            raise WildoddsError(f"It is larger than {largest >> 20} MB.")
        return decode(data)
    except OSError as error:
        raise WildoddsError(f"Cannot read {name!r}: {error.strerror}.") from None
    except ValueError as error:
        raise WildoddsError(f"Cannot read {name!r}. {error}") from None


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise WildoddsError(f"{os.fspath(path)!r} is not valid TOML: {error}.") from None


def known_keys(table: Mapping[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    """`table` with its keys spelt as in `keys`. An unknown or repeated key is an error."""
    spellings = {snake_case(key).replace("_", ""): key for key in keys}
    found: dict[str, Any] = {}
    for typed, value in table.items():
        key = spellings.get(snake_case(str(typed)).replace("_", ""))
        if key is None:
            raise WildoddsError(f"Unknown key {quote(typed)}. {suggest(typed, spellings.values())}")
        if key in found:
            raise WildoddsError(f"The key {key!r} is given twice. Keep one.")
        found[key] = value
    return found


def check_version(version: object) -> None:
    if whole_number("format_version", version, 1, 10**9) > FORMAT_VERSION:
        raise WildoddsError(
            f"It has format version {version}, and this wildodds reads up to {FORMAT_VERSION}. "
            "Upgrade wildodds."
        )


def write_whole(path: Path, data: bytes) -> None:
    """Write beside the target and rename, so that a failure leaves the old file as it was."""
    name = os.fspath(path)
    draft = ""
    try:
        target = os.path.realpath(os.path.expanduser(name))
        if os.path.exists(target) and not os.path.isfile(target):
            raise ValueError("it is not an ordinary file")
        draft = os.path.join(os.path.dirname(target), f".wildodds-{os.urandom(6).hex()}")
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(target):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise WildoddsError(f"Cannot write {name!r}: {cause}.") from None
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)
