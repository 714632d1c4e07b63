"""The server's routes for a group's sync."""
