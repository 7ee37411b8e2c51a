# Gather vectors by word, and cluster each word at every setting.


rule gather:
    """Collect one group of words' vector sets from the store."""
    input:
        shards=rules.sample_occurrences.output.shards,
        vocabulary=rules.sample_occurrences.output.vocabulary,
        manifests=MANIFESTS,
        encoder=rules.pin_model.output[0],
    output:
        directory(f"{WORK}/vector_sets/{{group}}"),
    log:
        log("gather-{group}"),
    benchmark:
        timing("gather-{group}")
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        store=STORE,
        options={"layer": cfg.encoder.layer, "groups": cfg.shards.words},
        code=code_digest("regions"),
    script:
        "../workflow_scripts/gather.py"


rule cluster:
    """Label one group's occurrences at every setting."""
    input:
        rules.gather.output[0],
    output:
        f"{WORK}/labels/{{group}}.npz",
    log:
        log("cluster-{group}"),
    benchmark:
        timing("cluster-{group}")
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        settings=cfg.settings(),
        seed=cfg.seed,
        code=code_digest("clustering"),
    script:
        "../workflow_scripts/cluster.py"


GROUPS = every(rules.gather.output[0])
LABELS = every(rules.cluster.output[0])
