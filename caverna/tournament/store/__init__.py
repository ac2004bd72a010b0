"""The results file: its tables, writing and reading them, and its older versions."""
