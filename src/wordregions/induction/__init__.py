"""From vectors to senses: spaces, clusterers, measures and names."""
