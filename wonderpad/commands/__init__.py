"""One module for each command. Each has `add_parser`, but for `serve`, which runs when none is named."""
