"""The result of a finished play."""
