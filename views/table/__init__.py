"""A shared table: several phones that score one play."""
