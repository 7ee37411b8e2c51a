# The paper's experiment. Add --config data_dir=DIR to read local data instead of downloading,
# and --config elmo='{model: null}' to skip ELMo.
run: paper
corpus:
  source: wikipedia
  articles: 100000
max_occurrences: 100
words:
  extra: [bank, bat, cell, oxygen, giraffe, piano, star, mouse]
encoder:
  layers: [2, 8, 10, 12]
elmo:
  model: original
similarity:
  test: [simlex, men, mc, rg, yp, mturk287, mturk771, rw]
relations:
  datasets: [bless, root09, evalution]
context:
  datasets: [scws]
shards:
  corpus: 4
  encode: 16
  words: 8
  sweep: 4
