"""Plain text, and the conventions of books and plays in it."""
