# Score `SenseModel.change` against people's judgements of graded change. No rule here reads the corpus.


CHANGE_SETS = {name: sources.path(SENSE_SETS[name].files[0]) for name in cfg.change.datasets}
WILDCARDS["change_set"] = list(CHANGE_SETS)


use rule pin_sense_model as pin_change_model with:
    input:
        lambda wildcards: model_files(cfg.encoder_for(wildcards.change_set)["model"] or os.devnull),
    output:
        f"{WORK}/change/{{change_set}}.json",
    log:
        log("pin_change_model-{change_set}"),
    params:
        encoder=lambda wildcards: cfg.encoder_for(wildcards.change_set),
        adapters=ADAPTERS,


rule score_change:
    """Find the senses of one set's words, rank the words by change, and score the ranking."""
    input:
        archive=lambda wildcards: CHANGE_SETS[wildcards.change_set],
        encoder=rules.pin_change_model.output[0],
        learnt=LEARNT,
    output:
        f"{WORK}/metrics/change-{{change_set}}.csv",
    log:
        log("score_change-{change_set}"),
    resources:
        mem_mb=grows(4500),
        runtime=grows(60),
        gpu=GPU,
    params:
        model={"store": STORE, "device": cfg.encoder.device, "recipe": cfg.best.recipe.changes()},
        bootstrap=BOOTSTRAP,
        stamps=lambda wildcards: stamps([CHANGE_SETS[wildcards.change_set]]),
    script:
        "../workflow_scripts/score_change.py"


rule change_table:
    """Write the table of those scores, and what it was made from."""
    input:
        metrics=every(rules.score_change.output[0]),
        encoders=every(rules.pin_change_model.output[0]),
    output:
        tables=[
            shown(f"{RESULTS}/tables/change.html", "Senses", "Graded change"),
            *(f"{RESULTS}/tables/change.{suffix}" for suffix in ("md", "tex", "csv")),
        ],
        provenance=f"{RESULTS}/change.json",
    log:
        log("change_table"),
    localrule: True
    params:
        table="change",
        datasets=list(CHANGE_SETS),
        settings={"recipe": cfg.best.recipe.changes(), **BOOTSTRAP},
        files={SENSE_SETS[name].files[0]: path for name, path in CHANGE_SETS.items()},
    script:
        "../workflow_scripts/study_table.py"
