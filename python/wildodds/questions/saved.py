"""`load_result`: opening what `save` wrote."""

import os

from wildodds.errors import WildoddsError
from wildodds.results import stored
from wildodds.results.result import Result
from wildodds.text import files

LARGEST_RESULT = 16 << 20


def load_result(path: files.Path) -> Result:
    """A result saved as JSON, by `save`, `--output` or `--format json`."""
    import json

    import wildodds

    exported = (getattr(wildodds, name) for name in wildodds.__all__)
    kinds = {cls._kind: cls for cls in exported if isinstance(cls, type) and hasattr(cls, "_kind")}
    text = files.read_text(path, LARGEST_RESULT)
    try:
        data = json.loads(text)
        if not isinstance(data, dict) or "format_version" not in data:
            raise WildoddsError("It has no format_version.")
        files.check_version(data["format_version"])
        if str(data.get("result")) not in kinds:
            raise WildoddsError("It does not say which kind of result it is.")
        result: Result = stored.load(kinds[data["result"]], data)
        # Each value has the right type by now. Drawing shows whether they fit together.
        result._report(), result.to_records()
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError) as error:
        cause = error if isinstance(error, ValueError) else "Its values do not fit together."
        raise WildoddsError(f"{os.fspath(path)!r} is not a saved result. {cause}") from None
    return result
