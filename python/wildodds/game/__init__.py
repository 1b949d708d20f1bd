"""A game: its fields, and the rules that they compile to."""

import lazy_loader  # type: ignore[import-untyped]

# A `Game` pickled by version 0.1.0 looks for its class here.
__getattr__, _, _ = lazy_loader.attach(__name__, submod_attrs={"game": ["Game"]})
