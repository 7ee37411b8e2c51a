"""From a model's senses to a dictionary's entries."""
