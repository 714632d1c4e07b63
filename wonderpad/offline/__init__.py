"""Builds the static site that runs the app in the browser itself, on Pyodide."""
