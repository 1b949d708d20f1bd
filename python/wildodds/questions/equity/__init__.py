"""Each seat's share of the pot."""
