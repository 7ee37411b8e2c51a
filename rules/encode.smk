# Encode occurrences into the vector store. A job skips those that any run has stored.


rule encode:
    """Encode one shard of the corpus's occurrences."""
    input:
        occurrences=f"{WORK}/occurrences/{{shard}}.parquet",
        common=[COMMON] * IN_STAGES,
        encoder=f"{WORK}/{{branch}}encoder.json",
    output:
        f"{WORK}/{{branch}}encoded/{{shard}}.json",
    log:
        log("{branch}encode-{shard}"),
    resources:
        mem_mb=grows(2500, 3, "occurrences"),
        runtime=grows(20, 30, "occurrences"),
        gpu=GPU,
    params:
        store=STORE,
        device=cfg.encoder.device,
        plain_forms_in=cfg.corpus.language if IS_BEST else None,
    script:
        "../workflow_scripts/encode.py"


MANIFESTS = every(rules.encode.output[0])


use rule encode as encode_contexts with:
    input:
        occurrences=f"{WORK}/contexts/{{listing}}.parquet",
        encoder=f"{WORK}/{{branch}}encoder.json",
    output:
        f"{WORK}/{{branch}}contexts/{{listing}}.json",
    log:
        log("{branch}encode_contexts-{listing}"),
    resources:
        mem_mb=grows(2500, 3, "occurrences"),
        runtime=grows(20, 60, "occurrences"),
        gpu=GPU,
    params:
        store=STORE,
        device=cfg.encoder.device,
        plain_forms_in=None,


# What `Encoded` reads to fit a space, then what it reads to find senses, and the arguments of `SenseModel`.
BACKGROUND = {
    "encoder": f"{WORK}/encoder.json",
    "background": every(f"{WORK}/contexts/background_{{batch}}.parquet") * HAS_BACKGROUND,
    "probed": [f"{WORK}/contexts/{listing}.json" for listing in PROBES],
}
ENCODED = BACKGROUND | {"shards": SHARDS, "manifests": MANIFESTS, "counts": COUNTS}
ENCODED |= {"sentences": SENTENCES, "word_counts": WORD_COUNTS, "search": f"{WORK}/search.json"}
ENCODED |= {"inventories": [each for each in cfg.best.inventory if each.lower() != "wordnet"]}
MODEL = cfg.model_options() | {"store": STORE}


rule encode_common:
    """Encode one group of the common words: a sample, the rest by the small encoder, and what that doubts."""
    input:
        **ENCODED,
        common=COMMON,
    output:
        f"{WORK}/encoded_common/{{group}}.json",
    log:
        log("encode_common-{group}"),
    resources:
        mem_mb=grows(4000),
        runtime=grows(90),
        gpu=GPU,
    params:
        model=MODEL,
        groups=cfg.shards.words,
    script:
        "../workflow_scripts/encode_common.py"


rule count_pieces:
    """Add each word's number of word pieces to its count."""
    input:
        counts=rules.sample_occurrences.output.vocabulary,
        encoder=rules.pin_model.output[0],
    output:
        f"{WORK}/vocabulary.parquet",
    log:
        log("count_pieces"),
    localrule: True
    script:
        "../workflow_scripts/count_pieces.py"


# What `describe` reads for a record of provenance.
MADE_FROM = {
    "encoder": rules.pin_model.output[0],
    "sample": rules.sample_articles.output[0],
    "sentences": SENTENCES,
    "manifests": MANIFESTS,
    "vocabulary": rules.count_pieces.output[0],
}
