"""Odds in closed form, in integers and fractions. Nothing here is simulated."""
