"""A result from its JSON. cattrs builds it, and checks each value against the type of its field."""

import math
import re
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any, TypeVar

import cattrs
from cattrs.gen import make_dict_structure_fn, override
from cattrs.strategies import configure_union_passthrough

from wildodds.errors import WildoddsError, quote
from wildodds.game.fields import FIELDS, Fields
from wildodds.game.game import Game
from wildodds.migrations.games import upgraded
from wildodds.migrations.results import with_pots
from wildodds.text import files

Loaded = TypeVar("Loaded")
_PLAIN = (str, bool, int, float, Fraction, type(None))


def _as_it_is(value: Any, kind: type) -> object:
    """By default cattrs would convert it, and take "x" for true."""
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise ValueError(quote(value))
    return kind(value) if kind is float else value


def _record(kind: type[Any], converter: cattrs.Converter) -> Any:
    keys: dict[str, Any] = {one.name: override(rename=one.name.rstrip("_")) for one in fields(kind)}
    return make_dict_structure_fn(kind, converter, **keys)


def _game(saved: dict[str, Any], _: type) -> Game:
    return Game(**upgraded(files.known_keys(saved, FIELDS), Fields))


_CONVERTER = cattrs.Converter()
_CONVERTER.register_structure_hook_factory(is_dataclass, _record)
_CONVERTER.register_structure_hook(Game, _game)
for _kind in _PLAIN:
    _CONVERTER.register_structure_hook(_kind, _as_it_is)
configure_union_passthrough(str | bool | int | float | Fraction | None, _CONVERTER)


def _exact(value: Any, path: str, fractions: dict[str, str]) -> Any:
    """With each float that `fractions` has as that fraction."""
    if isinstance(value, dict):
        return with_pots({k: _exact(item, f"{path}{k}.", fractions) for k, item in value.items()})
    if isinstance(value, list):
        return [_exact(item, f"{path}{at}.", fractions) for at, item in enumerate(value)]
    exact = fractions.get(path[:-1])
    if exact is None and (type(value) is not float or math.isfinite(value)):
        return value
    if re.fullmatch(r"-?\d+(/\d+)?", str(exact)) and float(Fraction(str(exact))) == value:
        return Fraction(str(exact))
    raise WildoddsError(f"{path[:-1]} cannot be {quote(value)}.")


def load(kind: type[Loaded], saved: dict[str, Any]) -> Loaded:
    try:
        return _CONVERTER.structure(_exact(saved, "", dict(saved.pop("fractions", {}))), kind)
    except cattrs.BaseValidationError as error:
        fault, _, path = cattrs.transform_error(error, "", _fault)[0].rpartition(" @ .")
        raise WildoddsError(f"At {path}: {fault}") from None


def _fault(error: BaseException, _: type | None) -> str:
    if isinstance(error, WildoddsError):
        return str(error)
    return "it is missing." if isinstance(error, KeyError) else "the value is of the wrong kind."
