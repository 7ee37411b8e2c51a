"""Vector sets by word, the regions made from them, and the regions file format."""
