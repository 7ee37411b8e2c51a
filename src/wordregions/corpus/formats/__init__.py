"""One reader for each corpus format. `wordregions.corpus.formats.readers` has the table of their names."""
