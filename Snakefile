from snakemake.utils import min_version

min_version("9.27")


configfile: f"{workflow.basedir}/config.yaml"


report: "rules/captions/workflow.rst"


include: "rules/common.smk"
include: "rules/resources.smk"
include: "rules/fetch.smk"
include: "rules/corpus.smk"
include: "rules/listings.smk"
include: "rules/encode.smk"
include: "rules/elmo.smk"
include: "rules/cluster.smk"
include: "rules/sweep.smk"
include: "rules/regions.smk"
include: "rules/evaluate.smk"
include: "rules/agreement.smk"
include: "rules/change.smk"
include: "rules/inventory.smk"
include: "rules/training.smk"
include: "rules/baselines.smk"
include: "rules/distances.smk"
include: "rules/cap_study.smk"
include: "rules/report.smk"


rule all:
    """Tables, figures, provenance and regions."""
    default_target: True
    input:
        PUBLISHED,
        rules.regions.output if cfg.has_words() else [],


rule vectors:
    """Stop after encoding."""
    input:
        every(rules.encode.output[0], list(ENCODER_NAMES)),
        every(rules.encode_contexts.output[0], list(ENCODER_NAMES)),


rule reference:
    """Copy the run's tables, figures and provenance to results/reference/<run>/."""
    input:
        PUBLISHED,
    log:
        log("reference"),
    localrule: True
    params:
        results=RESULTS,
        reference=f"{cfg.results_dir}/reference/{cfg.run}",
    script:
        "workflow_scripts/reference.py"


time_every_job()
rerun_after_edits()


onstart:
    global LOCK
    LOCK = claim_run()


onsuccess:
    if cfg.score and os.path.exists(f"{RESULTS}/provenance.json"):
        print(f"\nTables:   {RESULTS}/tables/ (table1, table2 and table3 as .md, .tex, .csv and .html)")
        print(f"Figure 1: {RESULTS}/figures/figure1.png\nAll else: {RESULTS}/")
    if TRIALS and os.path.exists(f"{RESULTS}/agreement.json"):
        print(f"\nAgreement with people: {RESULTS}/tables/agreement.md")
    if CHANGE_SETS and os.path.exists(f"{RESULTS}/change.json"):
        print(f"\nGraded change: {RESULTS}/tables/change.md")
    if INVENTORY_SETS and os.path.exists(f"{RESULTS}/inventory.json"):
        print(f"\nLabelling with an inventory: {RESULTS}/tables/inventory.md")
    if CAP_SETS and os.path.exists(f"{RESULTS}/cap_study.json"):
        print(f"\nThe study of the cap: {RESULTS}/tables/cap_study.md and figures/cap_study.png")
