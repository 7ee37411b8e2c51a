# Score `SenseModel` against people's sense labels. No rule here reads the corpus.


from wordregions.config.catalog import SENSE_SETS
from wordregions.induction.lens import SHIPPED as SHIPPED_LENSES
from wordregions.induction.own_forms import SHIPPED as SHIPPED_FORMS

LEARNT = sorted([*SHIPPED_LENSES.glob("*.safetensors"), *SHIPPED_FORMS.glob("*.txt")])

# A trial is a set, or a set and another encoder: `coarsewsd_dev@roberta-base`. Each has its encoder's options.
TRIALS = cfg.trials()
WILDCARDS["trial"] = list(TRIALS)
SENSE_FILES = {name: list(map(sources.path, SENSE_SETS[name].files)) for name in cfg.sense_sets()}
SENSE_TABLES = {
    "agreement": "Agreement with people",
    "sense_counts": "Senses found",
    "reliability": "Confidence and unknown senses",
}
if "semeval2010" in TRIALS:
    SENSE_TABLES["induction"] = "SemEval-2010"
if not all(SENSE_SETS[name].is_test for name in SENSE_FILES):
    SENSE_TABLES["development"] = "Agreement on development sets"
if cfg.agreement.ablation:
    SENSE_TABLES["ingredients"] = "Agreement without one ingredient"


def trial_files(wildcards):
    return SENSE_FILES[wildcards.trial.partition("@")[0]]


rule pin_sense_model:
    """Download a trial's encoder, and pin it as `build` does."""
    input:
        lambda wildcards: model_files(TRIALS[wildcards.trial]["model"] or os.devnull),
    output:
        f"{WORK}/agreement/{{trial}}.json",
    log:
        log("pin_sense_model-{trial}"),
    localrule: True
    params:
        encoder=lambda wildcards: TRIALS[wildcards.trial],
        adapters=ADAPTERS,
    script:
        "../workflow_scripts/pin_sense_model.py"


rule agree:
    """Find the senses of one set's words with each system, and score them."""
    input:
        files=trial_files,
        encoder=rules.pin_sense_model.output[0],
        learnt=LEARNT,
    output:
        f"{WORK}/metrics/agreement-{{trial}}.csv",
    log:
        log("agree-{trial}"),
    resources:
        mem_mb=grows(4500),
        runtime=grows(120),
        gpu=GPU,
    params:
        model={"store": STORE, "device": cfg.encoder.device, "recipe": cfg.best.recipe.changes()},
        options={
            "name": cfg.encoder.name,
            "paper": cfg.similarity.settings(),
            "ablation": cfg.agreement.ablation,
            "merge": cfg.agreement.merge,
            "rounding": cfg.agreement.rounding,
        },
        bootstrap=BOOTSTRAP,
        stamps=lambda wildcards: stamps(trial_files(wildcards)),
    script:
        "../workflow_scripts/agree.py"
