"""From words to their usages."""
