"""What is kept for the player between runs: progress and scores."""
