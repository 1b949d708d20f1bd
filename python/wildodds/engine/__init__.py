"""The way to the Rust core: every call of `_core` that deals or scores goes through here."""
