# From corpus files to shards of sampled occurrences.


from wordregions.corpus.reading import file_names

NAMES = file_names(CORPUS)
# The benchmarks' thousands of words need no counts by metadata.
SEARCH = {"matching": cfg.words.matching(), "balance": cfg.balance, "census": not cfg.score}
SAMPLING = {"distinct": IS_BEST, "over_time": cfg.samples_over_time()}
CAPS = {"cap": cfg.max_occurrences, "of_others": cfg.words.top_occurrences}


rule index_articles:
    """Give every article its place in the seeded order."""
    input:
        corpus_part,
    output:
        f"{WORK}/articles/{{part}}.npy",
    log:
        log("index_articles-{part}"),
    resources:
        mem_mb=grows(1000),
        runtime=grows(10, 0.2),
    params:
        reading=cfg.reading(),
        stamps=lambda wildcards: stamps(corpus_part(wildcards)),
    script:
        "../workflow_scripts/index_articles.py"


rule sample_articles:
    """Find where the sample ends in that order."""
    input:
        every(rules.index_articles.output[0]),
    output:
        f"{WORK}/sample.json",
    log:
        log("sample_articles"),
    localrule: True
    params:
        articles=cfg.corpus.articles,
    script:
        "../workflow_scripts/sample_articles.py"


rule split_sentences:
    """Clean the sampled articles and split them into sentences."""
    input:
        corpus=corpus_part,
        sample=rules.sample_articles.output[0],
    output:
        f"{WORK}/sentences/{{part}}.parquet",
    log:
        log("split_sentences-{part}"),
    resources:
        mem_mb=grows(1000),
        runtime=grows(10, 0.5),
    params:
        stamps=stamps([cfg.corpus.metadata] if cfg.corpus.metadata else []),
        names=lambda wildcards: {path: NAMES[path] for path in corpus_part(wildcards)},
        reading=cfg.reading(),
        splitting=cfg.corpus.model_dump(include={"language", "min_words"}),
    script:
        "../workflow_scripts/split_sentences.py"


SENTENCES = every(rules.split_sentences.output[0])


rule count_words:
    """Count every word of one part."""
    input:
        rules.split_sentences.output[0],
    output:
        f"{WORK}/word_counts/{{part}}.parquet",
    log:
        log("count_words-{part}"),
    resources:
        mem_mb=grows(1000, 2),
        runtime=grows(10, 0.05),
    params:
        language=cfg.corpus.language,
    script:
        "../workflow_scripts/count_words.py"


WORD_COUNTS = every(rules.count_words.output[0])


rule list_words:
    """Collect the words that get regions."""
    input:
        list(FILES.values()),
        WORD_LISTS,
        counts=WORD_COUNTS if cfg.words.top else [],
        sentences=SENTENCES if cfg.words.top and cfg.words.lemmas else [],
    output:
        f"{WORK}/words.json",
        top=f"{WORK}/top_words.json",
    log:
        log("list_words"),
    localrule: True
    params:
        benchmarks=files_by_layout(),
        options={
            "extra": cfg.figures.words * cfg.score + cfg.words.extra,
            "lists": WORD_LISTS,
            "encoding": cfg.words.encoding,
            "top": cfg.words.top,
            "matching": cfg.words.matching(),
            "language": cfg.corpus.language,
        },
        stamps=stamps(sum(FILES.values(), WORD_LISTS)),
    script:
        "../workflow_scripts/list_words.py"


rule find_occurrences:
    """Find the words in one part's sentences."""
    input:
        sentences=rules.split_sentences.output[0],
        words=rules.list_words.output[0],
        top=rules.list_words.output.top,
    output:
        f"{WORK}/found/{{part}}.npz",
    log:
        log("find_occurrences-{part}"),
    resources:
        mem_mb=grows(1000, 0 if cfg.max_occurrences else 10),
        runtime=grows(10, 0.1),
    params:
        caps=CAPS,
        sampling=SAMPLING,
        language=cfg.corpus.language,
        search=SEARCH,
    script:
        "../workflow_scripts/find_occurrences.py"


rule describe_search:
    """Add up the parts' counts by metadata, and note how the words were sought."""
    input:
        found=every(rules.find_occurrences.output[0]),
        sentences=SENTENCES,
    output:
        f"{WORK}/search.json",
    log:
        log("describe_search"),
    localrule: True
    params:
        search=SEARCH,
        over_time=SAMPLING["over_time"],
    script:
        "../workflow_scripts/describe_search.py"


rule sample_occurrences:
    """Keep each word's first occurrences, and deal them into shards."""
    input:
        found=every(rules.find_occurrences.output[0]),
        sentences=SENTENCES,
        words=rules.list_words.output[0],
        top=rules.list_words.output.top,
    output:
        shards=every(f"{WORK}/occurrences/{{shard}}.parquet"),
        vocabulary=f"{WORK}/counts.parquet",
        common=f"{WORK}/common_words.json",
    log:
        log("sample_occurrences"),
    resources:
        mem_mb=grows(1500, 10 / len(WILDCARDS["part"]), "found"),
        runtime=grows(10, 0.05),
    params:
        caps=CAPS,
        sampling=SAMPLING,
        shards=cfg.shards.encode,
    script:
        "../workflow_scripts/sample_occurrences.py"


# Plain strings for the jobs that read every shard. With any `rules.…` input, planning a job is quadratic in its inputs.
*SHARDS, COUNTS, COMMON = map(str, rules.sample_occurrences.output)
