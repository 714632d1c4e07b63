"""What a history adds up to: summaries, standings, ratings, seasons, and the draw of a night."""
