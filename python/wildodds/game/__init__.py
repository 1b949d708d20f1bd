"""A game: its fields, and the rules that they compile to."""

from wildodds.game.game import Game

# A Game pickled by version 0.1.0 looks for its class here.
__all__ = ["Game"]
