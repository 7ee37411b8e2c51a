"""What only the Snakemake workflow needs: benchmarks, baselines, scores, sweeps, tables and figures."""
