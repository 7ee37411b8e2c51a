"""The senses that a dictionary lists, and the files that they are read from."""
