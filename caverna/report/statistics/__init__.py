"""Standings, ratings, intervals and tests, apart from how they are shown."""
