"""Ranges of starting hands."""
