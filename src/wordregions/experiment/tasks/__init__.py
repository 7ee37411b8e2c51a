"""The benchmarks' tasks, and how they are scored."""
