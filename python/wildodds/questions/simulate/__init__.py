"""The win table."""
