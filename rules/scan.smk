# `wordregions scan --profile`: a workflow of its own, which building/scanning.py starts.
# Its folder holds encoder.json and the shards of occurrences from the start.


include: "resources.smk"


rule all:
    """Every shard."""
    input:
        expand("encoded/{shard}.json", shard=range(config["shards"])),


rule encode:
    """Encode one shard into the vector store."""
    input:
        occurrences="occurrences/{shard}.parquet",
        encoder="encoder.json",
    output:
        "encoded/{shard}.json",
    log:
        "logs/encode-{shard}.log",
    resources:
        mem_mb=grows(2500),
        runtime=grows(30),
        gpu=int(config["device"] == "cuda"),
    params:
        store=config["store"],
        device=config["device"],
        plain_forms_in=None,
    script:
        "../workflow_scripts/encode.py"
