"""Whether a cave can be won: a question about its chambers and doors, not about distances."""
