# What the cap on occurrences does to the paper's methods, on the corpus of paper.yaml. See docs/experiment/results.md.
run: caps
score: false
corpus:
  source: wikipedia
  articles: 100000
max_occurrences: 1000
cap_study:
  datasets: [ws353, mc, rg]
figures:
  caps: [10, 30, 100, 300, 1000]
shards:
  corpus: 4
  encode: 16
  words: 8
