"""Video poker and its pay tables."""
