"""Words' senses and their labelled usages, and the folder in which they are saved."""
