"""TOML as people type it. A line that is not valid, but can mean only one thing, is mended."""

import json
import re
import tomllib
from typing import Any

from wildodds.errors import WildoddsError, quote
from wildodds.limits import LONGEST_MENDED_LINE, MOST_MENDED_LINES
from wildodds.text.numerals import read_float

_TYPED = str.maketrans("‘’“”\xa0\u3000", "''\"\"  ", "\u200b\ufeff")
_SETTING = re.compile(r"""["']?(\w[\w\- ]*?)["']? *[=:](.*)""")


def _mended(line: str) -> str:
    """Straight quotes, then quotes around a key or value that lacks them."""
    plain = line.translate(_TYPED).expandtabs(1)
    if plain != line.expandtabs(1):
        return plain
    if plain.lstrip().startswith((";", "//", "```")):
        return ""
    match = _SETTING.fullmatch(plain.strip())
    if not match:
        return line
    key, value = match[1], match[2].strip()
    if not re.search(r"""["{]|(?<!\w)'""", value):
        value = value.partition("#")[0].strip().rstrip(",;")
        if value and value.count("[") == value.count("]"):
            value = json.dumps(value.removeprefix("[").removesuffix("]"), ensure_ascii=False)
    return f'"{key}" = {value.rstrip(",;")}'


def loads(text: str) -> dict[str, Any]:
    lines = text.split("\n")
    typed = lines.copy()
    for mended in range(MOST_MENDED_LINES + 1):
        try:
            return tomllib.loads("\n".join(lines) + "\n", parse_float=read_float)
        except RecursionError:
            raise WildoddsError("It nests too deeply.") from None
        except ValueError as error:
            place = re.search(r" \(at line (\d+).*", str(error))
            if not place:
                raise WildoddsError(f"It is not valid TOML: {str(error)[:60]}.") from None
            at, cause = int(place[1]) - 1, str(error)[: place.start()]
        if "overwrite" in cause:
            cause = "This key is given twice"
        elif mended < MOST_MENDED_LINES and len(lines[at]) <= LONGEST_MENDED_LINE:
            lines[at], before = _mended(lines[at]), lines[at]
            if lines[at] != before:
                continue
        break
    raise WildoddsError(
        f"line {at + 1}, {quote(typed[at].strip())}: {cause[:60]}. Write each line as key = value."
    )
