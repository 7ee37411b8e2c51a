# Learn what ships. No rule here reads the corpus, or the labels of a scored word.


from wordregions.config.catalog import AM2ICO, NOAD


rule own_forms:
    """List the inflections that the encoder has learnt as words of their own."""
    input:
        encoder=rules.pin_model.output[0],
    output:
        f"{RESULTS}/own_forms/{cfg.corpus.language}.txt",
    log:
        log("own_forms"),
    resources:
        mem_mb=grows(2000),
        runtime=grows(5),
    params:
        language=cfg.corpus.language,
    script:
        "../workflow_scripts/own_forms.py"


use rule ship_space as ship_own_forms with:
    input:
        rules.own_forms.output,
    log:
        log("ship_own_forms"),
    params:
        results=f"{RESULTS}/own_forms",
        reference=str(SHIPPED_FORMS),


if cfg.agreement.nltk_data:
    SCORED = {name: list(map(sources.path, each.files)) for name, each in SENSE_SETS.items()}
    SCORED_IN_ENGLISH = {name: files for name, files in SCORED.items() if SENSE_SETS[name].language == "en"}
    WIC = sources.path(BENCHMARKS["wic"].files[0])

    rule lens:
        """Learn the lens from SemCor and WordNet's examples."""
        input:
            list(SCORED_IN_ENGLISH.values()),
            wic=WIC,
            encoder=rules.pin_model.output[0],
        output:
            f"{RESULTS}/lens/{Path(cfg.encoder.model).name}.safetensors",
        log:
            log("lens"),
        resources:
            mem_mb=grows(5000),
            runtime=grows(120),
            gpu=GPU,
        params:
            scored=SCORED_IN_ENGLISH,
            nltk_data=cfg.agreement.nltk_data,
            store=STORE,
            device=cfg.encoder.device,
            seed=cfg.seed,
        script:
            "../workflow_scripts/lens.py"

    use rule ship_space as ship_lens with:
        input:
            rules.lens.output,
        log:
            log("ship_lens"),
        params:
            results=f"{RESULTS}/lens",
            reference=str(SHIPPED_LENSES),

    rule lessons:
        """Choose the usages from which an adapter learns."""
        input:
            list(SCORED.values()),
            wic=WIC,
            noad=sources.path(NOAD),
            am2ico=sources.path(AM2ICO),
        output:
            f"{WORK}/training/lessons.parquet",
        log:
            log("lessons"),
        resources:
            mem_mb=grows(4000),
            runtime=grows(15),
        params:
            scored=SCORED,
            nltk_data=cfg.agreement.nltk_data,
        script:
            "../workflow_scripts/lessons.py"

    rule states:
        """Pass them through the model once, and keep what its top layers take in."""
        input:
            lessons=rules.lessons.output[0],
            encoder=ancient(rules.pin_model.output[0]),
        output:
            directory(f"{WORK}/training/states"),
        log:
            log("states"),
        threads: 8
        resources:
            mem_mb=grows(5000),
            runtime=grows(120),
            gpu=GPU,
        params:
            encoder=cfg.encoder.settings(),  # the file changes with the adapter, and these states do not
            device=cfg.encoder.device,
        script:
            "../workflow_scripts/states.py"

    rule adapter:
        """Learn the adapter."""
        input:
            lessons=rules.lessons.output[0],
            states=rules.states.output[0],
            encoder=ancient(rules.pin_model.output[0]),
        output:
            f"{RESULTS}/adapter/{Path(cfg.encoder.model).name}.safetensors",
        log:
            log("adapter"),
        threads: 8
        resources:
            mem_mb=grows(10000),
            runtime=grows(60),
            gpu=GPU,
        params:
            device=cfg.encoder.device,
            seed=cfg.seed,
        script:
            "../workflow_scripts/adapter.py"

    use rule ship_space as ship_adapter with:
        input:
            rules.adapter.output,
        log:
            log("ship_adapter"),
        params:
            results=f"{RESULTS}/adapter",
            reference=str(adapters.SHIPPED),
