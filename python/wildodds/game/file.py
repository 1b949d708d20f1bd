"""Game files: TOML whose keys are the fields of `Game`."""

import os
import re
from typing import Any

from wildodds.errors import WildoddsError, note
from wildodds.game.fields import FIELDS
from wildodds.text import files


def read_fields(path: files.Path) -> dict[str, Any]:
    table = files.read_toml(path)
    if not table:
        note(f"{os.fspath(path)} sets nothing, so the game is five cards from one deck.")
    try:
        # The version goes first: a later format's new keys are no typos.
        files.check_version(table.get("format_version", 1))
        heading = next((key for key in table if key.lower() == "game"), "")
        if isinstance(table.get(heading), dict) and not table.keys() & table[heading].keys():
            table |= table.pop(heading)
        for key in (key for key in table if key.lower() in ("game", "preset")):
            if isinstance(table[key], str):  # the nearest key, name, would only label the game
                raise WildoddsError(
                    f"{key!r} is no key: a file states its whole game. To start from a preset, "
                    "load it and save it in the shell."
                )
        fields = files.known_keys(table, [*FIELDS, "format_version"])
        files.check_version(fields.pop("format_version", 1))
    except WildoddsError as error:
        raise WildoddsError(f"{os.fspath(path)}: {error}") from None
    return fields


def _toml(value: object) -> str:
    if isinstance(value, tuple):
        # A bare `2s` would draw the note about twos each time that the file is read.
        items = (re.sub(r"^(\d)s$", r"\1 of spades", i) if isinstance(i, str) else i for i in value)
        return f"[{', '.join(map(_toml, items))}]"
    if isinstance(value, str):
        escaped = re.sub(r'["\\\x00-\x1f\x7f-\x9f]', lambda match: f"\\u{ord(match[0]):04x}", value)
        return f'"{escaped}"'
    return str(value).lower()


def write_fields(path: files.Path, fields: dict[str, Any]) -> None:
    fields = {"format_version": files.FORMAT_VERSION} | fields
    files.write_whole(path, "".join(f"{k} = {_toml(v)}\n" for k, v in fields.items()).encode())
