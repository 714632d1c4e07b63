"""Moves plays between devices: links, what a merge would change, and a group's server."""
