"""What is kept for the player: wins, scores, runs to continue, and the last choices."""
