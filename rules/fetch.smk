# Fetch data and the model. These are the only rules that use the network.


from wordregions.experiment.data.sources import SNAPSHOT_REVISION, pins
from wordregions.encoders.models import model_files


rule fetch:
    """Download one pinned file and check its hash."""
    output:
        f"{DOWNLOADS}/{{name}}",
    log:
        log("fetch/{name}"),
    localrule: True
    params:
        pin=lambda wildcards: pins().get(wildcards.name, SNAPSHOT_REVISION),
    script:
        "../workflow_scripts/fetch.py"


rule pin_model:
    """Download the model, and pin its revision."""
    input:
        model_files(cfg.encoder.model),
    output:
        f"{WORK}/encoder.json",
    log:
        log("pin_model"),
    localrule: True
    params:
        encoder=cfg.encoder.settings(),
        adapters=ADAPTERS if IS_BEST else [],
        small_in=cfg.corpus.language if IN_STAGES else None,
    script:
        "../workflow_scripts/pin_model.py"


rule import_benchmark:
    """Check a user's own benchmark, and copy its pairs or one of its splits."""
    input:
        lambda wildcards: OWN_FILES[wildcards.own],
    output:
        f"{WORK}/own/{{own}}/{{split}}.tsv",
    log:
        log("import_benchmark-{own}-{split}"),
    localrule: True
    params:
        options=lambda wildcards: {
            "layout": OWN[wildcards.own].layout,
            "encoding": cfg.words.encoding,
            "seed": cfg.seed,
        },
        stamps=lambda wildcards: stamps(OWN_FILES[wildcards.own]),
    script:
        "../workflow_scripts/import_benchmark.py"
