"""The `wonderpad` command, the server and the offline build."""

__version__ = "2.0.0"
