# The space that ships for the English encoder: the background of best.yaml. The target is `ship_space`.
run: space-english
regions: best
score: false
corpus:
  source: wikipedia
  articles: 100000
words:
  extra: [plant]
encoder:
  revision: 86b5e0934494bd15c9632b12f734a8a67f723594
  layers: [2, 8, 10, 12]
shards:
  corpus: 4
