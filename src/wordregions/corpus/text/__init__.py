"""Sentences and tokens, in each language."""
