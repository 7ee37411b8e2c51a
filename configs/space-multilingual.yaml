# The space that ships for the multilingual encoder. The target is `ship_space`; see docs/how-it-works/spaces.md.
run: space-multilingual
regions: best
score: false
corpus:
  source: wikipedia
  articles: 10000
words:
  extra: [plant]
encoder:
  model: FacebookAI/xlm-roberta-base
  revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089
  layers: [2, 8, 10, 12]
best:
  background:
    words: 1500
    occurrences: 4
    treebanks: [treebanks/de_pud-ud-test.conllu.gz, treebanks/ru_pud-ud-test.conllu.gz, treebanks/ja_gsd-ud-dev.conllu.gz]
  slots:
    language: null
