"""CSV, TSV and XLSX. `rows` reads every table: corpora, metadata, word lists and benchmarks."""
