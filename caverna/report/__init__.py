"""What a tournament's results say: standings, as a table, data or a page."""
