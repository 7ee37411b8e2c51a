"""Where benchmarks and corpora come from, and how benchmark files are read."""
