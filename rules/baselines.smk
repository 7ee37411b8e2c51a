# Train w2g, w2gm and fastText on the run's sentences, and score them on the three tasks.


TEST_FILES = {
    role.partition(".")[0]: {name: FILES[name] for name in cfg.sets(role)}
    for role in ("similarity.test", "relations.datasets", "context.datasets")
}


rule baseline_text:
    """Write the sentences as case-folded words."""
    input:
        SENTENCES,
    output:
        f"{WORK}/baselines/text.txt",
    log:
        log("baseline_text"),
    resources:
        mem_mb=grows(1000),
        runtime=grows(10, 0.05),
    params:
        language=cfg.corpus.language,
    script:
        "../workflow_scripts/baseline_text.py"


rule train_baseline:
    """Train one baseline."""
    input:
        rules.baseline_text.output[0],
    output:
        directory(f"{WORK}/baselines/{{baseline}}"),
    log:
        log("train_baseline-{baseline}"),
    resources:
        mem_mb=grows(2000, 4),
        runtime=grows(20, 0.5),
    params:
        options=lambda wildcards: cfg.baselines.options(wildcards.baseline) | {"seed": cfg.seed},
    script:
        "../workflow_scripts/train_baseline.py"


rule test_baseline:
    """Score one baseline on the three tasks."""
    input:
        [files for sets in TEST_FILES.values() for files in sets.values()],
        model=rules.train_baseline.output[0],
    output:
        f"{WORK}/metrics/baseline-{{baseline}}.csv",
    log:
        log("test_baseline-{baseline}"),
    resources:
        mem_mb=grows(1500, 2, "model"),
        runtime=grows(30),
    params:
        files=TEST_FILES,
        language=cfg.corpus.language,
        bootstrap=BOOTSTRAP,
        options=CLASSIFIERS,
    script:
        "../workflow_scripts/test_baseline.py"


rule baselines:
    """The baselines' scores, and the size and time of their training."""
    input:
        metrics=every(rules.test_baseline.output[0]),
        models=every(rules.train_baseline.output[0]),
    output:
        metrics=f"{RESULTS}/baselines.csv",
        training=f"{RESULTS}/baselines.json",
    log:
        log("baselines"),
    localrule: True
    script:
        "../workflow_scripts/baselines.py"


BASELINES = dict(rules.baselines.output.items()) if cfg.baselines.in_tables and not IS_BEST else {}
