"""Bringing old scores in."""
