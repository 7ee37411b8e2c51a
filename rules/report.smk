# Collect the scores, and make the tables, the figures and the provenance.


TABLES = {
    "headline": "Headline scores",
    "table1": "Table 1, similarity",
    "table2": "Table 2, relations",
    "table3": "Table 3, context",
} | for_method(
    {
        **({"hypernymy": "Hypernymy"} if HYPERNYMY else {}),
        **({"ablation": "Ablation"} if cfg.best.ablation else {}),
        "paired": "Regions against the plain mean",
        "senses": "Some words' senses",
    },
    {"coverage": "Scores by coverage"},
)
FIGURES = {"figure1": "Figure 1, regions", "sweep": "Sweep", "regions_per_word": "Regions per word"}
FIGURES |= for_method({}, {"caps": "Occurrence cap"})
CHOICES = every(rules.choose.output.choice, list(ENCODER_NAMES))
TRAINING = [BASELINES["training"]] if BASELINES else []
DIAGNOSTICS = for_method({}, {"counts": rules.count_regions.output[0], "caps": rules.score_caps.output[0]})


SCORES = [
    *(
        every(rule.output[0], branch)
        for branch in ENCODER_NAMES
        for rule in (rules.test_similarity, rules.test_relations, rules.test_context)
    ),
    every(rules.test_hypernymy.output[0]),
    every(rules.test_senses.output[0]),
    BASELINES.get("metrics", []),
]


rule metrics:
    """Join the measured scores and the paper's."""
    input:
        SCORES * cfg.score,
        every(rules.agree.output[0]),
        every(rules.score_change.output[0]),
        every(rules.score_inventory.output[0]),
    output:
        shown(f"{RESULTS}/metrics.csv", "Data", "All metrics"),
    log:
        log("metrics"),
    localrule: True
    script:
        "../workflow_scripts/metrics.py"


rule tables:
    """Write each table as Markdown, LaTeX, CSV and HTML."""
    input:
        metrics=rules.metrics.output[0],
        choices=CHOICES,
        training=TRAINING,
        saved=for_method(rules.regions.output, []),
        sample=rules.sample_articles.output[0],
    output:
        [shown(f"{RESULTS}/tables/{name}.html", "Tables", label) for name, label in TABLES.items()],
        [f"{RESULTS}/tables/{name}.{suffix}" for name in TABLES for suffix in ("md", "tex", "csv")],
    log:
        log("tables"),
    localrule: True
    params:
        names=list(ENCODER_NAMES.values()),
        fixed=cfg.fixed(),
        elmo={"layer": cfg.elmo.layer},
        words=for_method(cfg.figures.words[:1] + cfg.words.extra, []),
        run=DESCRIPTION,
    script:
        "../workflow_scripts/tables.py"


rule agreement_tables:
    """Write the tables of the scores against sense labels, and what they were made from."""
    input:
        metrics=rules.metrics.output[0],
        encoders=every(rules.pin_sense_model.output[0]),
    output:
        tables=[
            *(
                shown(f"{RESULTS}/tables/{name}.html", "Senses", label, "agreement")
                for name, label in SENSE_TABLES.items()
            ),
            *(
                f"{RESULTS}/tables/{name}.{suffix}"
                for name in SENSE_TABLES
                for suffix in ("md", "tex", "csv")
            ),
        ],
        provenance=f"{RESULTS}/agreement.json",
    log:
        log("agreement_tables"),
    localrule: True
    params:
        trials=list(TRIALS),
        settings={"agreement": cfg.agreement.model_dump(), "recipe": cfg.best.recipe.changes(), **BOOTSTRAP},
        files={file: sources.used[file] for name in SENSE_FILES for file in SENSE_SETS[name].files},
    script:
        "../workflow_scripts/agreement_tables.py"


rule figures:
    """Draw each figure as PNG and PDF."""
    input:
        **for_method({"saved": list(rules.regions.output)}, {"groups": GROUPS, "labels": LABELS}),
        **DIAGNOSTICS,
        choice=CHOICE,
        sweep=SWEEP,
    output:
        [shown(f"{RESULTS}/figures/{name}.png", "Figures", label) for name, label in FIGURES.items()],
        [f"{RESULTS}/figures/{name}.pdf" for name in FIGURES],
    log:
        log("figures"),
    localrule: True
    params:
        name=cfg.encoder.name,
        fixed=cfg.fixed(),
        shown={"words": cfg.figures.words},
        store=STORE,
    script:
        "../workflow_scripts/figures.py"


rule provenance:
    """Record the config, the data's hashes, the model's revision, versions, and each rule's cost."""
    input:
        rules.tables.output,
        rules.figures.output,
        rules.regions.output,
        **MADE_FROM,
        data=list(sources.used.values()),
    output:
        config=f"{RESULTS}/config.yaml",
        jobs=f"{RESULTS}/jobs.csv",
        provenance=shown(f"{RESULTS}/provenance.json", "Data", "Provenance"),
    log:
        log("provenance"),
    localrule: True
    params:
        config=cfg.model_dump(),
        files=sources.used,
        records=job_records(),
    script:
        "../workflow_scripts/provenance.py"


PUBLISHED = [
    *rules.metrics.output,
    *rules.tables.output,
    *rules.figures.output,
    *CHOICES,
    *every(rules.choose.output.scores, list(ENCODER_NAMES)),
    *DIAGNOSTICS.values(),
    *TRAINING,
    *rules.provenance.output,
] * cfg.score
PUBLISHED += [*rules.metrics.output, *rules.agreement_tables.output] if TRIALS else []
PUBLISHED += [*rules.metrics.output, *rules.change_table.output] if CHANGE_SETS else []
PUBLISHED += [*rules.metrics.output, *rules.inventory_table.output] if INVENTORY_SETS else []
PUBLISHED += [*rules.study_caps.output, *rules.show_cap_study.output] if CAP_SETS else []
