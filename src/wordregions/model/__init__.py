"""The sense model: its words' senses, their corrections, tagging, and the folder in which it is saved."""
