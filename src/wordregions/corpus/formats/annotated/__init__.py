"""Corpora that come as words with their lemmas and tags."""
