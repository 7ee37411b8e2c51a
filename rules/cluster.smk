# For the paper's methods: gather vectors by word, and cluster each word at every setting.


LAYERS = {"": cfg.encoder.layer, "elmo/": cfg.elmo.layer}


rule gather:
    """Collect one group of words' vector sets from the store."""
    input:
        shards=SHARDS,
        counts=COUNTS,
        manifests=in_branch(rules.encode.output[0]),
        encoder=f"{WORK}/{{branch}}encoder.json",
    output:
        directory(f"{WORK}/{{branch}}vector_sets/{{group}}"),
    log:
        log("{branch}gather-{group}"),
    resources:
        mem_mb=grows(1000, 120 / cfg.shards.words, "shards"),
        runtime=grows(10, 0.05, "shards"),
    params:
        store=STORE,
        options=lambda wildcards: {"layer": LAYERS[wildcards.branch], "groups": cfg.shards.words},
    script:
        "../workflow_scripts/gather.py"


rule cluster:
    """Label one group's occurrences at every setting."""
    input:
        rules.gather.output[0],
    output:
        f"{WORK}/{{branch}}labels/{{group}}.npz",
    log:
        log("{branch}cluster-{group}"),
    resources:
        mem_mb=grows(1000, 10),
        runtime=grows(10, 0.5),
        gpu=int(CLUSTERING_DEVICE == "cuda"),
    params:
        settings=cfg.settings(),
        seed=cfg.seed,
        device=CLUSTERING_DEVICE,
    script:
        "../workflow_scripts/cluster.py"


GROUPS = every(rules.gather.output[0])
LABELS = every(rules.cluster.output[0])
