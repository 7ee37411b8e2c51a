# snakemake --profile profiles/slurm. docs/experiment/cluster.md says how to name a partition or an account.
executor: slurm
jobs: 100  # in the queue at once
local-cores: 2  # for downloads and small steps, on the login node
retries: 2  # the second try gets twice the memory and time, and the third four times
latency-wait: 60  # seconds until a shared file system shows a job's output
slurm-status-command: squeue  # unlike sacct, it works without job accounting
slurm-no-account: true  # without `slurm_account`, Slurm takes your default one
