"""All that uses private parts of Flet, its Flutter client or its Pyodide. See docs/upgrading-flet.md."""
