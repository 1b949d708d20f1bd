"""The one error that bad input raises, and the checks and wording that its messages share."""

import operator
import re
import warnings
from collections.abc import Iterable
from typing import Any


class WildoddsError(ValueError):
    """Bad input. The message names the cause and, where there is one, the fix."""


class WildoddsWarning(UserWarning):
    """Input that was read, but perhaps not as it was meant."""


class CutShort(KeyboardInterrupt):
    """Ctrl-C during a sampled run. `partial` is the result of what was dealt until then."""

    def __init__(self, partial: Any) -> None:
        super().__init__()
        self.partial = partial


def note(message: str) -> None:
    warnings.warn(message, WildoddsWarning, stacklevel=3)


def quote(value: object) -> str:
    """A user's value, short and free of control characters, for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number of 39 digits or more"
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return f"that {type(value).__name__}"
    return text if len(text) <= 60 else f"{text[:57]}..."


def suggest(word: object, choices: Iterable[str]) -> str:
    """The sentence that follows "unknown ...": the nearest choice, or else all of them."""
    from difflib import get_close_matches

    choices = list(choices)
    near = get_close_matches(word[:60].lower(), choices, n=1) if isinstance(word, str) else []
    return f"Did you mean {near[0]!r}?" if near else f"Choose from: {', '.join(choices)}."


def snake_case(name: str) -> str:
    """One spelling for names typed as `Full House`, `full-house` or `full_house`."""
    return re.sub(r"[\s_\-‐-―]+", "_", name.strip().lower())


def one_of(name: str, value: object, choices: Iterable[str]) -> str:
    """The choice that `value` spells, in any case and with any separator."""
    spellings = {snake_case(choice): choice for choice in choices}
    if isinstance(value, str) and snake_case(value) in spellings:
        return spellings[snake_case(value)]
    raise WildoddsError(f"Unknown {name} {quote(value)}. {suggest(value, spellings.values())}")


_NUMBER = re.compile(r"([+-]?(?:\d{1,3}(?:[,_ ]\d{3})+|\d+))(?:\.(\d+))?\s*(e\+?\d\d?|[kmb])?")
_POWERS = {"k": 3, "m": 6, "b": 9}


def _read_whole(text: str) -> int | None:
    match = _NUMBER.fullmatch(" ".join(text.lower().split())) if len(text) < 200 else None
    if not match:
        return None
    whole, decimals, suffix = match[1], match[2] or "", match[3] or ""
    if len(decimals) == 3 and not suffix:
        return None  # 5.000 is five to some people and five thousand to others
    power: int = _POWERS.get(suffix) or int(suffix[1:] or 0)
    number, rest = divmod(
        int(re.sub("[,_ ]", "", whole) + decimals) * 10**power, 10 ** len(decimals)
    )
    return None if rest else int(number)


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    """`value` as an int within limits. Text may be typed as `5,000,000`, `5e6` or `5M`."""
    number: int | None
    if isinstance(value, str):
        number = _read_whole(value)
    elif isinstance(value, float):
        number = int(value) if value.is_integer() else None
    else:
        try:
            number = None if isinstance(value, bool) else operator.index(value)
        except TypeError:
            number = None
    if number is None:
        raise WildoddsError(f"{name} must be a whole number, not {quote(value)}.")
    if not least <= number <= most:
        raise WildoddsError(f"{name} must be from {least:,} to {most:,}, not {quote(number)}.")
    return number


def yes_or_no(name: str, value: object) -> bool:
    if isinstance(value, str | int) and value in (True, False):
        return bool(value)
    word = value.strip().lower() if isinstance(value, str) else None
    if word in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        return word in ("true", "yes", "on", "1")
    raise WildoddsError(f"{name} must be true or false, not {quote(value)}.")
