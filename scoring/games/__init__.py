"""One module for each game or expansion. Each lists its values in `DECLARES`."""
