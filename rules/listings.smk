# What is encoded besides the words' own occurrences: benchmarks' contexts and, for `best`, the background and
# the probes.


WILDCARDS["batch"] = range(min(cfg.shards.encode, 4))
HAS_BACKGROUND = IS_BEST and cfg.best.background.source == "corpus"
# The listings that the senses of `best` need, then all.
PROBES = every("probes_{batch}") * IS_BEST + every("background_{batch}") * HAS_BACKGROUND
WILDCARDS["listing"] = WILDCARDS["context"] + WILDCARDS["sense_set"] + PROBES


rule list_contexts:
    """List a context benchmark's marked words as occurrences."""
    input:
        lambda wildcards: FILES[wildcards.context],
    output:
        f"{WORK}/contexts/{{context}}.parquet",
    log:
        log("list_contexts-{context}"),
    localrule: True
    params:
        stamps=lambda wildcards: stamps(FILES[wildcards.context]),
    script:
        "../workflow_scripts/list_contexts.py"


rule list_sense_set:
    """List WiC's occurrences."""
    input:
        files=lambda wildcards: FILES[wildcards.sense_set],
        encoder=rules.pin_model.output[0],
    output:
        f"{WORK}/contexts/{{sense_set}}.parquet",
    log:
        log("list_sense_set-{sense_set}"),
    localrule: True
    params:
        stamps=lambda wildcards: stamps(FILES[wildcards.sense_set]),
    script:
        "../workflow_scripts/list_sense_set.py"


rule choose_background:
    """Draw the background's words."""
    input:
        WORD_COUNTS,
    output:
        f"{WORK}/background/words.json",
    log:
        log("choose_background"),
    localrule: True
    params:
        options={"size": cfg.best.background.words, "language": cfg.corpus.language, "seed": cfg.seed},
    script:
        "../workflow_scripts/choose_background.py"


OF_BACKGROUND = {
    "caps": {"cap": cfg.best.background.occurrences, "of_others": None},
    "sampling": {"distinct": False, "over_time": False},
}


use rule find_occurrences as find_background with:
    input:
        sentences=rules.split_sentences.output[0],
        words=rules.choose_background.output[0],
    output:
        f"{WORK}/background/found/{{part}}.npz",
    log:
        log("find_background-{part}"),
    params:
        **OF_BACKGROUND,
        language=cfg.corpus.language,
        search={"matching": {}, "balance": None, "census": False},


use rule sample_occurrences as sample_background with:
    input:
        found=every(rules.find_background.output[0]),
        sentences=SENTENCES,
        words=rules.choose_background.output[0],
    output:
        shards=every(f"{WORK}/contexts/background_{{batch}}.parquet"),
        vocabulary=f"{WORK}/background/counts.parquet",
        common=f"{WORK}/background/common_words.json",
    log:
        log("sample_background"),
    params:
        **OF_BACKGROUND,
        shards=len(WILDCARDS["batch"]),


rule list_probes:
    """List every word alone and in the templates."""
    input:
        words=[rules.list_words.output[0], *[rules.choose_background.output[0]] * HAS_BACKGROUND],
        encoder=rules.pin_model.output[0],
    output:
        every(f"{WORK}/contexts/probes_{{batch}}.parquet"),
    log:
        log("list_probes"),
    localrule: True
    params:
        templates=cfg.best.templates(cfg.corpus.language),
        shards=len(WILDCARDS["batch"]),
    script:
        "../workflow_scripts/list_probes.py"


rule listings:
    """Stop before encoding."""
    input:
        rules.sample_occurrences.output,
        every(f"{WORK}/contexts/{{listing}}.parquet"),
