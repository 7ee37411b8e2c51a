# ELMo's model. Its vectors then pass through the same rules as BERT's, in the branch `elmo/`.


from wordregions.encoders import elmo

ELMO_FOLDER, ELMO_FILES = cfg.elmo.model, []
try:
    if IS_BEST:
        pass  # ELMo joins the paper's tables only
    elif cfg.elmo.model == "tiny":
        ELMO_FOLDER = f"{WORK}/elmo/model"
        ELMO_FILES = [f"{ELMO_FOLDER}/options.json", f"{ELMO_FOLDER}/weights.hdf5"]
        ENCODER_NAMES["elmo/"] = elmo.RANDOM
    elif cfg.elmo.model == "original" and cfg.data_dir is None:
        ELMO_FOLDER, ELMO_FILES = f"{DOWNLOADS}/elmo", list(map(sources.path, ELMO_ORIGINAL))
        ENCODER_NAMES["elmo/"] = "elmo"
    elif cfg.elmo.model == "original" and not Path(cfg.data_dir, "elmo").exists():
        logger.warning(f"ELMo is not run: {cfg.data_dir} has no folder `elmo` with its weights.")
    elif cfg.elmo.model:
        ELMO_FOLDER = f"{cfg.data_dir}/elmo" if cfg.elmo.model == "original" else cfg.elmo.model
        ELMO_FILES = [sources.own(str(path)) for path in elmo.model_files(ELMO_FOLDER)]
        ENCODER_NAMES["elmo/"] = elmo.system_name(ELMO_FOLDER)
except InputError as error:
    raise WorkflowError(f"elmo.model: {error}") from None


rule generate_elmo:
    """Write a tiny model with random weights."""
    output:
        f"{WORK}/elmo/model/options.json",
        f"{WORK}/elmo/model/weights.hdf5",
    log:
        log("generate_elmo"),
    localrule: True
    params:
        seed=cfg.seed,
    script:
        "../workflow_scripts/generate_elmo.py"


rule pin_elmo:
    """Check ELMo's files, and pin their hash."""
    input:
        ELMO_FILES,
    output:
        f"{WORK}/elmo/encoder.json",
    log:
        log("pin_elmo"),
    localrule: True
    params:
        encoder={
            "model": ELMO_FOLDER,
            "layers": [cfg.elmo.layer],
            "max_tokens": cfg.encoder.max_tokens,
            "precision": "float32",
            "kind": "elmo" if cfg.elmo.backend == "torch" else "allennlp",
        },
        stamps=stamps(ELMO_FILES if cfg.elmo.model != "tiny" else []),
    script:
        "../workflow_scripts/pin_elmo.py"


if cfg.elmo.backend == "allennlp":

    # The job runs in the workflow's Python, and starts the conda environment's for AllenNLP.
    rule encode_allennlp:
        """Encode one shard of the corpus's occurrences with AllenNLP."""
        input:
            occurrences=f"{WORK}/occurrences/{{shard}}.parquet",
            encoder=rules.pin_elmo.output[0],
        output:
            f"{WORK}/elmo/encoded/{{shard}}.json",
        log:
            log("elmo/encode-{shard}"),
        conda:
            "../envs/allennlp.yaml"
        resources:
            mem_mb=grows(4000, 3, "occurrences"),
            runtime=grows(30, 120, "occurrences"),
        params:
            python=sys.executable,
            store=STORE,
            digest=code_digest(PACKAGE / "experiment/encode.py"),
        shell:
            "{params.python:q} -m wordregions.experiment.encode"
            " {input.occurrences:q} {input.encoder:q} {params.store:q} {output:q} {log:q} {threads}"

    use rule encode_allennlp as encode_contexts_allennlp with:
        input:
            occurrences=f"{WORK}/contexts/{{listing}}.parquet",
            encoder=rules.pin_elmo.output[0],
        output:
            f"{WORK}/elmo/contexts/{{listing}}.json",
        log:
            log("elmo/encode_contexts-{listing}"),

    ruleorder: encode_allennlp > encode
    ruleorder: encode_contexts_allennlp > encode_contexts
