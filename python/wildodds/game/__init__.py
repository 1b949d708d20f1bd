"""A game: its fields, and the rules that they compile to."""

import importlib


def __getattr__(name: str) -> object:
    """A `Game` pickled by version 0.1.0 looks for its class here."""
    if name != "Game":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return importlib.import_module("wildodds.game.game").Game
