"""`Result`, which every answer is: fields that are its JSON keys, and the ways to show them."""

import os
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from fractions import Fraction
from typing import Any, ClassVar, ParamSpec, TypeVar, cast

from wildodds.game.compiling import shares_of
from wildodds.game.game import Game
from wildodds.game.rules import Share
from wildodds.results import stored
from wildodds.results.report import Report
from wildodds.text import files

Part = TypeVar("Part")
Given = ParamSpec("Given")


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """An answer. `print` draws it, and a notebook shows it as a table."""

    _kind: ClassVar[str]
    """Names the class in saved files, so it never changes."""

    def to_dict(self) -> dict[str, Any]:
        """The same as the command's JSON."""
        return {"result": self._kind, "format_version": files.FORMAT_VERSION} | stored.dump(self)

    def to_records(self) -> list[dict[str, Any]]:
        """Flat rows with the same keys, as in the command's CSV. `pandas.DataFrame` takes them."""
        raise NotImplementedError

    def save(self, path: files.Path) -> None:
        """Write .json, .csv, .txt, .html, .png or .svg, by the file's extension."""
        from wildodds.results.render import file_contents

        files.write_whole(path, file_contents(self, os.fspath(path)))

    def _report(self) -> Report:
        raise NotImplementedError

    def __str__(self) -> str:
        from wildodds.results.render.text import draw

        return draw(self._report())

    __repr__ = __str__

    def _repr_html_(self) -> str:
        from wildodds.results.render.html import fragment

        return fragment(self._report())


def quick_maker(kind: Callable[Given, Part]) -> Callable[Given, Part]:
    """Makes a frozen record of keywords at once. Its own way, a field at a time, is five times as
    slow, which a small question would feel."""
    cls = cast(Any, kind)
    defaults = {f.name: f.default for f in fields(cls) if f.default is not MISSING}

    def make(*_: Given.args, **given: Given.kwargs) -> Part:
        record: Part = object.__new__(cls)
        object.__setattr__(record, "__dict__", defaults | given)
        return record

    return make


def game_record(game: Game) -> dict[str, Any]:
    """The columns that start each record, so that rows from several games can share a table."""
    return {"game": str(game)}


def share_record(share: Share) -> dict[str, str]:
    return {"half": share.name}


def by_share(game: Game, *parts: Part | None) -> list[tuple[Share, Part]]:
    """Each share of the pot with its part of a result: the result itself, and then its `low`."""
    return list(zip(shares_of(game), filter(None, parts), strict=True))


def flat_record(result: Result) -> dict[str, Any]:
    """The one row of a result that has only single values."""
    return {key: float(v) if isinstance(v, Fraction) else v for key, v in vars(result).items()}
