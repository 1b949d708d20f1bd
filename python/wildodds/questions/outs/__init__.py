"""The cards that help."""
