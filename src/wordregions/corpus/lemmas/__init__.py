"""Lemmas and parts of speech."""
