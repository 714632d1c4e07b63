"""One file for each outside format, which both reads and writes it."""
