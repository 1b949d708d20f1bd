"""The value of cards in hand."""
