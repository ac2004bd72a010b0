"""Puts a price on arrows. That gives a bound for any cave, and a guide for a beam search."""
