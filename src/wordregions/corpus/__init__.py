"""From corpus files to a seeded sample of each word's occurrences."""
