# Score the grid on development data, and choose. No test row reaches these rules.


from itertools import product

CANDIDATES = cfg.best.recipe.lists()
SPACES = [
    {"drop": drop, "sense_layers": layers}
    for drop, layers in product(CANDIDATES["drop"], CANDIDATES["sense_layers"])
]
WILDCARDS["space"] = range(len(SPACES))
DEVELOPMENT = development_files("similarity") | {
    name: FILES[name] for name in cfg.scored_by_best() if name != "semeval2010"
}
DEVELOPMENT |= development_files("relations")


rule sweep:
    """Score a slice of the paper's grid on one task's development sets."""
    input:
        files=lambda wildcards: sum(development_files(wildcards.task).values(), []),
        groups=in_branch(rules.gather.output[0]),
        labels=in_branch(rules.cluster.output[0]),
    output:
        f"{WORK}/{{branch}}sweep/{{task}}-{{slice}}.parquet",
    log:
        log("{branch}sweep-{task}-{slice}"),
    resources:
        mem_mb=grows(2000, 2 / cfg.shards.words, "groups"),
        runtime=grows(30, 0.02, "groups"),
    params:
        files=lambda wildcards: development_files(wildcards.task),
        settings=lambda wildcards: cfg.sweep.settings()[int(wildcards.slice) :: len(WILDCARDS["slice"])],
        options=lambda wildcards: {"svm_c": cfg.relations.svm_c} if wildcards.task == "relations" else {},
    script:
        "../workflow_scripts/sweep.py"


rule choose:
    """Choose each task's best setting of each method."""
    input:
        in_branch(rules.sweep.output[0]),
    output:
        scores=f"{RESULTS}/{{branch}}sweep.csv",
        choice=f"{RESULTS}/{{branch}}choice.json",
    log:
        log("{branch}choose"),
    localrule: True
    script:
        "../workflow_scripts/choose.py"


rule development:
    """Copy the development rows out of the benchmarks."""
    input:
        list(DEVELOPMENT.values()),
    output:
        f"{WORK}/development.parquet",
    log:
        log("development"),
    localrule: True
    params:
        files=DEVELOPMENT,
        catalog={name: tuple(CATALOG[name]) for name in DEVELOPMENT},
        stamps=stamps(sum(DEVELOPMENT.values(), [])),
    script:
        "../workflow_scripts/development.py"


rule sweep_recipe:
    """Score every split of `best` in one space."""
    input:
        **ENCODED,
        development=rules.development.output[0],
        wic=[f"{WORK}/contexts/wic.json"] if "wic" in DEVELOPMENT else [],
    output:
        f"{WORK}/sweep/{{space}}.parquet",
    log:
        log("sweep_recipe-{space}"),
    resources:
        mem_mb=grows(3500, 5, "shards"),
        runtime=grows(30, 0.5, "shards"),
    params:
        candidates=CANDIDATES,
        space=lambda wildcards: SPACES[int(wildcards.space)],
        model=MODEL,
    script:
        "../workflow_scripts/sweep_recipe.py"


rule choose_recipe:
    """Choose the regions' settings, then sweep and choose each task's scoring."""
    input:
        **ENCODED,
        scores=every(rules.sweep_recipe.output[0]),
        development=rules.development.output[0],
    output:
        scores=f"{RESULTS}/sweep.csv",
        choice=f"{RESULTS}/choice.json",
    log:
        log("choose_recipe"),
    resources:
        mem_mb=grows(3500, 5, "shards"),
        runtime=grows(30, 0.5, "shards"),
    params:
        candidates=CANDIDATES,
        model=MODEL,
    script:
        "../workflow_scripts/choose_recipe.py"


if IS_BEST:

    ruleorder: choose_recipe > choose

else:

    ruleorder: choose > choose_recipe


CHOICE, SWEEP = f"{RESULTS}/choice.json", f"{RESULTS}/sweep.csv"
