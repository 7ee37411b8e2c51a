# Find and save every word's senses with `SenseModel`, and fit the spaces that the package ships.


from wordregions.induction.background import SHIPPED
from wordregions.model.storage.layout import FILES as MODEL_FILES

# Ablations that need senses of their own, and what they change in the recipe.
REBUILT = {
    "best-raw": {"normalise": False},
    "best-no-drop": {"drop": 0},
    "best-one-layer": {"sense_layers": 1, "word_layers": 1},
    "best-no-prior": {"prior": 0},
}
WILDCARDS["variant"] = list(REBUILT) if cfg.best.ablation else []
FOLDERS = {"best": f"{RESULTS}/regions"} | {name: f"{WORK}/variants/{name}" for name in WILDCARDS["variant"]}


def model_files_in(*folders):
    """The outputs are files, because Snakemake would delete a folder with all that a user keeps in it."""
    return [f"{folder}/{name}" for folder in folders for name in sorted(MODEL_FILES)]


rule regions:
    """Find, name and save the senses: by the chosen recipe, or at the setting chosen for similarity."""
    input:
        **ENCODED,
        **for_method({}, {"groups": GROUPS, "labels": LABELS}),
        choice=[CHOICE] * cfg.score,
        common=every(rules.encode_common.output[0]) * IN_STAGES,
    output:
        model_files_in(f"{RESULTS}/regions"),
    log:
        log("regions"),
    resources:
        mem_mb=grows(3500, 25, "shards"),
        runtime=grows(20, 1, "shards"),
    params:
        model=MODEL,
        options={"method": cfg.regions, "layer": for_method(None, cfg.encoder.layer), "changes": {}},
    script:
        "../workflow_scripts/regions.py"


use rule regions as variant with:
    output:
        model_files_in(f"{WORK}/variants/{{variant}}"),
    log:
        log("variant-{variant}"),
    params:
        model=MODEL,
        options=lambda wildcards: {"method": "best", "layer": None, "changes": REBUILT[wildcards.variant]},


rule space:
    """Fit the space and the prior to the run's background, and save them with the model's revision."""
    input:
        **BACKGROUND,
        treebanks=cfg.best.background.treebanks,
    output:
        f"{RESULTS}/space/{Path(cfg.encoder.model).name}.safetensors",
    log:
        log("space"),
    resources:
        mem_mb=grows(3500),
        runtime=grows(20),
    params:
        model=MODEL,
    script:
        "../workflow_scripts/space.py"


rule ship_space:
    """Copy that file into the package."""
    input:
        rules.space.output,
    log:
        log("ship_space"),
    localrule: True
    params:
        results=f"{RESULTS}/space",
        reference=str(SHIPPED),
    script:
        "../workflow_scripts/reference.py"
