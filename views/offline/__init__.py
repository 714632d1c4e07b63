"""The notices and the background work of the offline app."""
