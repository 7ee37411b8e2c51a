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
  articles: 100000
  language: en
  min_words: 4
max_occurrences: 100
words:
  benchmarks:
  - simverb_dev
  - hyperlex
  - wbless
  - bibless
  - wic
  - semeval2010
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
regions: dbscan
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
