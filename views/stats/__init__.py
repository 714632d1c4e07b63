"""Standings, boards and records, and the page of one player."""
