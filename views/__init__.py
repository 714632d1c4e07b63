"""The screens. They do no arithmetic and name no game."""
