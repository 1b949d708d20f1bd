"""Which cards to keep."""
