"""Ways to show senses: in a terminal, in a notebook, in a browser and in other programs."""
