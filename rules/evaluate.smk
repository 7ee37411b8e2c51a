# Score the run's systems on the test sets.


SIMILARITY_DEV = {name: FILES[name][0] for name in cfg.sets("similarity.dev")}
SIMILARITY_TESTS = {name: FILES[name][0] for name in cfg.sets("similarity.test")}
HYPERNYMY = {name: FILES[name] for name in WILDCARDS["hypernymy"]}
CLASSIFIERS = {"seed": cfg.seed, **cfg.relations.model_dump(include={"svm_c", "mlp_hidden", "mlp_epochs"})}
NETWORK = {"seed": cfg.seed, "precision": cfg.encoder.precision, **cfg.best.network.model_dump()}
SAVED = model_files_in(*FOLDERS.values())

# What `open_systems` reads: the saved senses of `best`, or the paper's vector sets and their labels.
SYSTEMS = {"vocabulary": rules.count_pieces.output[0]} | for_method(
    {"saved": SAVED, "groups": []},
    {
        "groups": in_branch(rules.gather.output[0]),
        "labels": in_branch(rules.cluster.output[0]),
        "choice": rules.choose.output.choice,
    },
)


def system_options(wildcards):
    paper = {"name": ENCODER_NAMES[wildcards.branch], "fixed": cfg.fixed(), "seed": cfg.seed}
    return for_method({"folders": FOLDERS}, paper)


rule test_similarity:
    """Table 1's scores."""
    input:
        **SYSTEMS,
        files=list(SIMILARITY_TESTS.values()),
    output:
        f"{WORK}/{{branch}}metrics/similarity.csv",
    log:
        log("{branch}test_similarity"),
    resources:
        mem_mb=grows(2000, 2 / cfg.shards.words, "groups"),
        runtime=grows(30, 0.01, "groups"),
    params:
        systems=system_options,
        bootstrap=BOOTSTRAP,
        files=SIMILARITY_TESTS,
    script:
        "../workflow_scripts/test_similarity.py"


rule test_relations:
    """Table 2's scores on one set."""
    input:
        **SYSTEMS,
        files=lambda wildcards: FILES[wildcards.relation],
    output:
        f"{WORK}/{{branch}}metrics/relations-{{relation}}.csv",
    log:
        log("{branch}test_relations-{relation}"),
    resources:
        mem_mb=grows(3000, 2 / cfg.shards.words, "groups"),
        runtime=grows(for_method(120, 30), 0.02, "groups"),
    params:
        systems=system_options,
        bootstrap=BOOTSTRAP,
        options=for_method(NETWORK, CLASSIFIERS),
    script:
        "../workflow_scripts/test_relations.py"


rule test_context:
    """Table 3's scores on one set."""
    input:
        **SYSTEMS,
        files=lambda wildcards: FILES[wildcards.context],
        manifest=f"{WORK}/{{branch}}contexts/{{context}}.json",
        encoder=f"{WORK}/{{branch}}encoder.json",
    output:
        f"{WORK}/{{branch}}metrics/context-{{context}}.csv",
    log:
        log("{branch}test_context-{context}"),
    resources:
        mem_mb=grows(2000, 10 / cfg.shards.words, "groups"),
        runtime=grows(30, 0.2, "groups"),
    params:
        systems=system_options,
        bootstrap=BOOTSTRAP,
        store=STORE,
        layer=lambda wildcards: for_method(None, LAYERS[wildcards.branch]),
    script:
        "../workflow_scripts/test_context.py"


rule test_hypernymy:
    """Unsupervised hypernymy on one set's pairs outside the development data."""
    input:
        files=list(HYPERNYMY.values()),
        development=rules.development.output[0],
        saved=SAVED,
    output:
        f"{WORK}/metrics/hypernymy-{{hypernymy}}.csv",
    log:
        log("test_hypernymy-{hypernymy}"),
    resources:
        mem_mb=grows(1500),
        runtime=grows(30),
    params:
        files=HYPERNYMY,
        folders=FOLDERS,
        bootstrap=BOOTSTRAP,
    script:
        "../workflow_scripts/test_hypernymy.py"


rule test_senses:
    """WiC."""
    input:
        files=lambda wildcards: FILES[wildcards.sense_set],
        listing=rules.list_sense_set.output[0],
        manifests=[f"{WORK}/contexts/{{sense_set}}.json"],
        saved=SAVED,
        encoder=rules.pin_model.output[0],
    output:
        f"{WORK}/metrics/senses-{{sense_set}}.csv",
    log:
        log("test_senses-{sense_set}"),
    resources:
        mem_mb=grows(2500),
        runtime=grows(30),
    params:
        folders=FOLDERS,
        bootstrap=BOOTSTRAP,
        store=STORE,
    script:
        "../workflow_scripts/test_wic.py"


rule score_caps:
    """Score the similarity sets with fewer occurrences a word."""
    input:
        files=[*SIMILARITY_DEV.values(), *SIMILARITY_TESTS.values()],
        groups=GROUPS,
    output:
        f"{RESULTS}/caps.csv",
    log:
        log("score_caps"),
    resources:
        mem_mb=grows(2000, 2 / cfg.shards.words, "groups"),
        runtime=grows(20, 0.02, "groups"),
    params:
        files={"dev": SIMILARITY_DEV, "test": SIMILARITY_TESTS},
        name=cfg.encoder.name,
        settings=cfg.similarity.settings(),
        caps=cfg.caps(),
        bootstrap=BOOTSTRAP,
    script:
        "../workflow_scripts/score_caps.py"


rule count_regions:
    """Count each word's regions at the fixed and the chosen settings."""
    input:
        groups=GROUPS,
        labels=LABELS,
        choice=CHOICE,
    output:
        f"{RESULTS}/regions_per_word.csv",
    log:
        log("count_regions"),
    localrule: True
    params:
        fixed=cfg.fixed(),
    script:
        "../workflow_scripts/count_regions.py"
