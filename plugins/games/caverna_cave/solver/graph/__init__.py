"""The graph of the points of interest, and the moves on it that A* searches."""
