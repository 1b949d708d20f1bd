"""Ranges of three to six cards, as in Omaha."""
