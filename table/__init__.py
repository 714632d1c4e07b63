"""A game being scored: edits, undo, the next question, seats and who may write where."""
