"""The pad: a sheet of cells, a cursor, and a panel that asks one thing at a time."""
