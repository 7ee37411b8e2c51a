# The space that ships for the multilingual encoder. The target is `ship_space`; see docs/spaces.md.
run: space-multilingual
regions: best
score: false
corpus:
  source: wikipedia
  articles: 10000
words:
  extra: [plant]
encoder:
  model: google-bert/bert-base-multilingual-cased
  revision: 3f076fdb1ab68d5b2880cb87a0886f315b8146f8
  layers: [2, 8, 10, 12]
best:
  background:
    words: 1500
    treebanks: [treebanks/de_pud-ud-test.conllu.gz, treebanks/ru_pud-ud-test.conllu.gz, treebanks/ja_gsd-ud-dev.conllu.gz]
  slots:
    language: null
