# The adapter that ships for the multilingual encoder. The target is `ship_adapter`; see docs/how-it-works/adapter.md.
run: adapter
regions: best
score: false
encoder:
  model: FacebookAI/xlm-roberta-base
  revision: e73636d4f797dec63c3081bb6ed5c7b0bb3f2089
  layers: [2, 8, 10, 12]
agreement:
  nltk_data: nltk_data
