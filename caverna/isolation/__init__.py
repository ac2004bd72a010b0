"""Runs agents in processes of their own. It contains accidents; it is no security sandbox."""
