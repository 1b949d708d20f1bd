"""A game: its fields, and the rules that they compile to."""

from wildodds.game.game import Game

# Pickles name the class here, wherever it is defined.
__all__ = ["Game"]
