"""Before the pad: the game, the players and their boards."""
