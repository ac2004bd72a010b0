"""Recording matches, and playing them again."""
