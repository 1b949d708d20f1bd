"""How often each hand is dealt."""
