# Score labelling with an inventory against people's sense labels. No rule here reads the corpus.


INVENTORY_SETS = {name: sources.path(SENSE_SETS[name].files[0]) for name in cfg.inventories.datasets}
WILDCARDS["inventory_set"] = list(INVENTORY_SETS)


use rule pin_sense_model as pin_inventory_model with:
    input:
        lambda wildcards: model_files(cfg.encoder_for(wildcards.inventory_set)["model"] or os.devnull),
    output:
        f"{WORK}/inventory/{{inventory_set}}.json",
    log:
        log("pin_inventory_model-{inventory_set}"),
    params:
        encoder=lambda wildcards: cfg.encoder_for(wildcards.inventory_set),
        adapters=ADAPTERS,


rule fetch_wordnet:
    """Download WordNet where the jobs will find it, as a cluster's nodes may have no network."""
    output:
        f"{WORK}/inventory/wordnet.txt",
    log:
        log("fetch_wordnet"),
    localrule: True
    script:
        "../workflow_scripts/fetch_wordnet.py"


rule score_inventory:
    """Label one set's usages from examples of their senses, or from WordNet, and score the labels."""
    input:
        archive=lambda wildcards: INVENTORY_SETS[wildcards.inventory_set],
        wordnet=lambda wildcards: [*rules.fetch_wordnet.output] * ("semcor" in wildcards.inventory_set),
        encoder=rules.pin_inventory_model.output[0],
        learnt=LEARNT,
    output:
        f"{WORK}/metrics/inventory-{{inventory_set}}.csv",
    log:
        log("score_inventory-{inventory_set}"),
    resources:
        mem_mb=grows(4500),
        runtime=grows(90),
        gpu=GPU,
    params:
        model={"store": STORE, "device": cfg.encoder.device, "recipe": cfg.best.recipe.changes()},
        most_words=cfg.inventories.most_words,
        bootstrap=BOOTSTRAP,
        stamps=lambda wildcards: stamps([INVENTORY_SETS[wildcards.inventory_set]]),
    script:
        "../workflow_scripts/score_inventory.py"


use rule change_table as inventory_table with:
    input:
        metrics=every(rules.score_inventory.output[0]),
        encoders=every(rules.pin_inventory_model.output[0]),
    output:
        tables=[
            shown(f"{RESULTS}/tables/inventory.html", "Senses", "Labelling with an inventory"),
            *(f"{RESULTS}/tables/inventory.{suffix}" for suffix in ("md", "tex", "csv")),
        ],
        provenance=f"{RESULTS}/inventory.json",
    log:
        log("inventory_table"),
    params:
        table="inventory",
        datasets=list(INVENTORY_SETS),
        settings={"recipe": cfg.best.recipe.changes(), "most_words": cfg.inventories.most_words, **BOOTSTRAP},
        files={SENSE_SETS[name].files[0]: path for name, path in INVENTORY_SETS.items()},
