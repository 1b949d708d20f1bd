"""Where a pickled `Game` of version 0.1.0 looks for the names of its cards."""

from wildodds.cards.named import Name

__all__ = ["Name"]
