# `wordregions annotate --profile`: a workflow of its own, which building/annotating/cluster.py starts.
# Its folder serves one model, corpus and set of options, and holds model/ and task.json from the start.

from itertools import pairwise


include: "resources.smk"


PARTS = list(pairwise(config["bounds"]))


rule read_part:
    """Split some of the corpus's files into sentences."""
    output:
        temp("parts/{part}.parquet"),
    log:
        "logs/read_part-{part}.log",
    resources:
        mem_mb=grows(1500),
        runtime=grows(10 + 0.5 * config["part_mb"]),
    params:
        files=lambda wildcards: PARTS[int(wildcards.part)],
    script:
        "../workflow_scripts/read_part.py"


rule find_usages:
    """Find the usages in the corpus's order, which decides the ids of copies, and deal them into shards."""
    input:
        expand("parts/{part}.parquet", part=range(len(PARTS))),
    output:
        sentences="sentences.parquet",
        usages=directory("usages"),
        plan="plan.json",
    log:
        "logs/find_usages.log",
    resources:
        mem_mb=grows(2500),
        runtime=grows(10, 0.5),
    params:
        shard_usages=config["shard_usages"],
    script:
        "../workflow_scripts/find_usages.py"


rule label_shard:
    """Encode and label one shard of the usages."""
    input:
        "plan.json",
    output:
        "labels/{shard}",
    log:
        "logs/label_shard-{shard}.log",
    resources:
        mem_mb=grows(3000),
        runtime=grows(60),
        gpu=int(config["device"] == "cuda"),
    params:
        usages="usages",  # as an input, each job would check all of it
    script:
        "../workflow_scripts/label_shard.py"


rule write_output:
    """Join the usages and their labels into the file that was asked for."""
    input:
        sentences="sentences.parquet",
        usages="usages",
        labels=expand("labels/{shard}", shard=range(config["shards"])),
    output:
        file="output",
        counts="counts.parquet",
    log:
        "logs/write_output.log",
    resources:
        mem_mb=grows(2500),
        runtime=grows(10, 0.5),
    script:
        "../workflow_scripts/write_output.py"
