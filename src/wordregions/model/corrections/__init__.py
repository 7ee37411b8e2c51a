"""A word's senses are always those that were found, with its corrections in order."""
