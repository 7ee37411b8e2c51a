run: paper
seed: 0
data_dir: ../shared/data
mirror: null
work_dir: work
results_dir: results
corpus:
  source:
  - wikipedia
  format: auto
  text_field: text
  encoding: utf-8
  articles: 100000
  metadata: null
  name_pattern: null
  language: en
  min_words: 4
max_occurrences: 100
balance: null
words:
  benchmarks: []
  files: []
  extra:
  - bank
  - bat
  - cell
  - oxygen
  - giraffe
  - piano
  - star
  - mouse
  top: null
  encoding: utf-8
  lemmas: false
  case_sensitive: false
encoder:
  name: bert
  model: google-bert/bert-base-uncased
  revision: main
  layers:
  - 2
  - 8
  - 10
  - 12
  layer: 12
  max_tokens: 512
  precision: auto
  device: auto
elmo:
  model: null
  backend: torch
  layer: 2
similarity:
  eps: 0.5
  min_pts: 10
  k: 2
  dev:
  - ws353
  test:
  - simlex
  - men
  - mc
  - rg
  - yp
  - mturk287
  - mturk771
  - rw
relations:
  eps: 0.1
  min_pts: 10
  k: 2
  datasets:
  - bless
  - root09
  - evalution
  svm_c:
  - 0.01
  - 0.1
  - 1.0
  - 10.0
  - 100.0
  mlp_hidden:
  - 100
  - 300
  mlp_epochs: 30
context:
  datasets:
  - scws
sweep:
  eps:
  - 0.1
  - 0.15
  - 0.2
  - 0.25
  - 0.3
  - 0.35
  - 0.4
  - 0.5
  - 0.6
  euclidean_eps:
  - 6.0
  - 7.0
  - 8.0
  - 9.0
  - 10.0
  - 11.0
  - 12.0
  - 14.0
  - 16.0
  min_pts:
  - 3
  - 5
  - 10
  - 20
  k:
  - 2
  - 3
  - 4
  - 5
baselines:
  systems:
  - w2g
  - w2gm
  - fasttext
  in_tables: true
  min_count: 5
  gaussian:
    dimensions: 50
    epochs: 5
    subsample: 1.0e-05
    rate: 0.1
  fasttext:
    dimensions: 100
    epochs: 3
    subsample: 0.0001
    rate: 0.05
regions: dbscan
score: true
best:
  benchmarks: []
  ablation: false
  background:
    source: corpus
    words: 3000
    occurrences: 8
    treebanks: []
  slots:
    language: en
    synonym: '"{word}" means "[MASK]".'
    kind: a {word} or some other [MASK].
    peer: either {word} or [MASK].
    opposite: the opposite of {word} is [MASK].
    part: the [MASK] of the {word}.
  recipe:
    drop:
    - 7
    sense_layers:
    - 2
    merge:
    - 0.8
    most_senses: 6
    split: null
    min_share: null
    by_space: 0.2
    by_substitutes: 0.35
    by_lens: 0.45
    prior: 2.0
    focus: 20.0
    unknown: 0.2
    own: 0.5
    word_layers:
    - 3
    sharpness:
    - 10.0
    synonym:
    - 0.4
    kind:
    - 0.8
    peer:
    - -0.8
    opposite:
    - -0.4
    hypernym_reverse:
    - 0.25
    hypernym_peer:
    - 0.0
  network:
    hidden: 256
    epochs: 12
    members: 3
agreement:
  datasets: []
  ablation: false
  merge: []
  encoders: []
  multilingual: []
  nltk_data: null
change:
  datasets: []
cap_study:
  datasets: []
  eps:
  - 0.1
  - 0.2
  - 0.3
  - 0.4
  - 0.5
bootstrap: 1000
figures:
  words:
  - plant
  - factory
  - flower
  caps:
  - 1
  - 2
  - 5
  - 10
  - 20
  - 50
  - 100
  - 200
  - 500
  - 1000
shards:
  corpus: 4
  encode: 16
  words: 8
  sweep: 4
