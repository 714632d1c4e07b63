"""The list of finished games, its filters and its exports."""
