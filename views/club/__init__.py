"""Club night: seasons, and drawing the tables."""
