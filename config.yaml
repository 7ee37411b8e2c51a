# The default of every key. Override keys with --configfile or --config.

run: quickstart  # names results/<run>/ and the run's folder in work_dir
seed: 0  # for the article and sentence samples, the GMM, the network and the bootstrap
data_dir: null  # a folder of local copies to read instead of downloading (docs/experiment/data.md)
mirror: null  # an address with the layout of a data_dir, to download benchmarks and ELMo from
work_dir: work  # downloads, the vector store that all runs share, intermediate files and logs
results_dir: results  # tables, figures and regions, in a folder per run

corpus:  # the text in which words are looked up
  source: sample  # sample (gensim's 106 articles), wikipedia, or files, folders and globs
  format: auto  # auto, or one of the names in docs/guides/corpora.md
  text_field: text  # the column or field that holds the text in a table or in JSON
  encoding: utf-8  # of the corpus's text files that are not UTF-8, and do not tell their own
  metadata: null  # a table with a row of metadata for each file or document
  metadata_encoding: null  # the same as `encoding` for that table; null takes `encoding`
  name_pattern: null  # reads metadata from the files' names, as "{year}_{author}.txt" does
  articles: null  # the size of the seeded sample of articles; null takes all
  language: en  # the language's code; ja, zh and th need the extras of those names
  min_words: 4  # shorter sentences, most of them headings, are dropped; null drops them in Wikipedia's formats alone

max_occurrences: 12  # occurrences sampled for each word; null takes all, as the paper does
balance: null  # a metadata field, among whose values each word's sample is shared out equally

words:  # words that get regions besides those of the scored benchmarks and of Figure 1
  benchmarks: []  # benchmarks whose words are added without being scored
  files: []  # word lists, with a word or phrase on each line
  extra: []  # words; quote those that YAML reads as values, such as "no" and "on"
  top: null  # this many of the corpus's commonest content words
  top_occurrences: null  # a max_occurrences for those alone; null takes the same
  encoding: utf-8  # of the word lists, and of your own benchmarks
  lemmas: false  # whether a word stands for all its inflected forms
  case_sensitive: false  # whether letter case must agree

encoder:  # the model that turns occurrences into vectors
  name: bert  # starts the system names in metrics.csv
  model: google-bert/bert-base-uncased  # a Hugging Face encoder, by name or folder
  revision: main  # a branch, tag or commit; the run records the commit
  layers: [12]  # the layers that are stored; 0 is the embedding layer
  layer: 12  # the stored layer that is clustered
  max_tokens: 512  # a longer text is cut to a window around the word; an adapter takes 40 at most
  precision: auto  # float32, bfloat16, int8 (docs/how-it-works/speed.md), or auto: bfloat16 where the hardware has it
  device: auto  # cpu, cuda, mps (Apple's GPU), or auto: a GPU if there is one

elmo:  # a second encoder, whose rows join the paper's three tables
  model: null  # null skips it; original, a folder with AllenNLP's options and weights, or tiny (random weights)
  backend: torch  # torch, or allennlp, which needs --sdm conda
  layer: 2  # 0 is the character layer, and 2 the second LSTM layer

similarity:  # Table 1
  dev: [ws353]  # the sets on which the sweep chooses: ws353, or your own files
  test: [simlex]  # any of simlex, men, mc, rg, yp, mturk287, mturk771, rw, or your own files
  eps: 0.5  # DBSCAN's radius in the untuned rows; the paper's value
  min_pts: 10  # DBSCAN's MinPts in the untuned rows; the paper's value
  k: 2  # the GMM's components in the untuned rows; the paper's value

relations:  # Table 2
  datasets: [relation_sample]  # any of bless, root09, evalution, relation_sample, or your own files
  eps: 0.1  # DBSCAN's radius in the untuned rows; the paper's value
  min_pts: 10  # DBSCAN's MinPts in the untuned rows; the paper's value
  k: 2  # the GMM's components in the untuned rows; the paper's value
  svm_c: [0.01, 0.1, 1, 10, 100]  # the SVM's penalties to try on the validation split
  mlp_hidden: [100, 300]  # the network's hidden sizes to try on the validation split
  mlp_epochs: 30  # the most epochs; the validation split chooses one

context:  # Table 3, which takes its settings from the two tasks above
  datasets: [context_sample]  # any of scws, context_sample, or your own files

sweep:  # the grid that is scored on development data
  eps: [0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6]  # DBSCAN's radii, as cosine distances
  euclidean_eps: [6, 7, 8, 9, 10, 11, 12, 14, 16]  # its radii in the table of distances; they suit BERT-base
  min_pts: [3, 5, 10, 20]  # DBSCAN's MinPts, the point itself included
  k: [2, 3, 4, 5]  # the GMM's components

baselines:  # static vectors, trained on the corpus by the target `baselines`
  systems: [w2g, w2gm, fasttext]  # any of these three
  in_tables: false  # true trains them in every run, and adds their rows to the paper's tables
  min_count: 5  # rarer words get no vector
  gaussian:  # w2g and w2gm
    dimensions: 50  # of a mean
    epochs: 5  # passes over the corpus
    subsample: 1.0e-5  # words with a higher share of the corpus are thinned
    rate: 0.1  # Adagrad's step
  fasttext:  # skip-gram, with n-grams of 3 to 6 characters
    dimensions: 100  # of a vector
    epochs: 3  # passes over the corpus
    subsample: 1.0e-4  # words with a higher share of the corpus are thinned
    rate: 0.05  # the first step; it falls to zero

regions: dbscan  # dbscan or gmm runs the paper's experiment and saves that method's regions; best runs ours
score: true  # false, with `regions: best`, uses no benchmark and saves only the regions of `words`
bootstrap: 1000  # resamples behind each interval

best:  # our method (docs/how-it-works/senses.md); it is used with `regions: best`
  benchmarks: []  # further sets: any of simverb_dev, hyperlex, wbless, bibless, wic, semeval2010
  ablation: false  # whether every task is also scored without each ingredient
  background:  # the sample of content words to which the space is fitted
    source: corpus  # corpus fits it to this corpus; encoder takes the one that `build` uses
    words: 3000  # how many words
    occurrences: 8  # of each, at most
    treebanks: []  # for the target `space`: CoNLL-U files, such as de_pud.conllu, that adapt it to other languages
  slots:  # templates in which the model guesses a related word
    language: en  # they are used only if this is corpus.language; null turns them off
    synonym: '"{word}" means "[MASK]".'  # asks for a synonym
    kind: a {word} or some other [MASK].  # asks for a hypernym
    peer: either {word} or [MASK].  # asks for a word that contrasts with it
    opposite: the opposite of {word} is [MASK].  # asks for an antonym
    part: the [MASK] of the {word}.  # asks for a part or a property
  recipe:  # a key marked * also takes a list, from which the sweep chooses
    drop: 7  # * principal axes that are removed from each layer
    sense_layers: 2  # * senses are found in this many of the highest stored layers
    merge: 0.8  # * groups of usages merge from this relative similarity; higher gives more senses
    most_senses: 6  # of a word; the granularity fine has 12, and a merge of 0.9
    min_share: 0.01  # a smaller sense joins the one most like it
    by_space: 0.2  # the weight of a usage's vector in the space, in its signature
    by_substitutes: 0.35  # that of the words that could stand in its place
    by_lens: 0.45  # that of its vector under the lens; 0 uses no sense labels
    prior: 2  # the weight, in occurrences, of a guess at the word's vector from the word alone
    focus: 20  # how firmly an occurrence goes to its nearest region
    unknown: 0.2  # the prior probability that a usage has no known sense; higher gives that answer more often
    own: 0.5  # the weight of the occurrences' own vectors in similarity in context
    word_layers: 3  # * words are compared in this many of the highest stored layers
    sharpness: 10  # * how much the closest pair of regions counts in similarity
    synonym: 0.8  # * this slot's weight in similarity
    kind: 0.8  # * this slot's weight in similarity
    peer: -0.8  # * this slot's weight in similarity
    opposite: -0.4  # * this slot's weight in similarity
    hypernym_reverse: 0.25  # * how much a fit in the other direction counts against hypernymy
    hypernym_peer: 0.25  # * how much a fit to the peer slot counts against hypernymy
  preset: balanced  # past 300 usages of a word, a small encoder labels most; fast leaves it more, and exact none
  inventory: []  # files of a dictionary's senses, or wordnet (docs/guides/inventory.md); the first that has a word serves
  network:  # the relation classifier
    hidden: 256  # units of each of the two kinds in its hidden layer
    epochs: 12  # passes over the training split
    members: 3  # networks that vote

agreement:  # SenseModel against people's sense labels (docs/how-it-works/agreement.md)
  datasets: []  # any of those in configs/senses.yaml and configs/languages.yaml
  ablation: false  # whether each set is also scored without each ingredient
  merge: []  # further values of best.recipe.merge to score on the development sets
  encoders: []  # further encoders to score on coarsewsd_dev
  multilingual: []  # further encoders to score on the datasets outside English
  rounding: []  # those of the datasets on which bfloat16 is compared with float32
  nltk_data: null  # for the targets `lens` and `adapter`: a folder with corpora/semcor and corpora/wordnet

change:  # SenseModel.change against people's judgements of graded change (docs/guides/change.md)
  datasets: []  # any of nordiachange, dwug_de, dwug_en

inventories:  # labelling with an inventory against people's sense labels (docs/guides/inventory.md)
  datasets: []  # any of those in configs/inventory.yaml
  most_words: 120  # a seeded sample of each split of SemCor-WSI; null takes all

cap_study:  # the paper's methods at each of figures.caps (docs/experiment/results.md)
  datasets: []  # similarity sets, such as ws353, mc and rg; with `score: false`, only their words are encoded
  eps: [0.1, 0.2, 0.3, 0.4, 0.5]  # DBSCAN's radii; its MinPts and the GMM's K are those of `similarity`

figures:  # what the figures show
  words: [plant, factory, flower]  # Figure 1's words, eight at most
  caps: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]  # occurrence caps to score, up to max_occurrences

shards:  # jobs per stage; more jobs need less memory each
  corpus: 2  # reading the corpus, at most one job a file
  encode: 2  # encoding
  words: 2  # gathering and clustering vector sets
  sweep: 2  # scoring the grid, for each task
