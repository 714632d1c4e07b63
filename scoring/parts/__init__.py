"""Rules that more than one game is made of."""
