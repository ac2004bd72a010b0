"""Every agent on every map: who plays, in which matches, and where the results are kept."""
