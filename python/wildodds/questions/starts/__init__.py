"""What to play and what to fold, on the first cards."""
