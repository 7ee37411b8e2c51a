# The lens that ships for the English encoder. The target is `ship_lens`; see docs/how-it-works/spaces.md.
run: lens
regions: best
score: false
encoder:
  revision: 86b5e0934494bd15c9632b12f734a8a67f723594
  layers: [2, 8, 10, 12]
agreement:
  nltk_data: nltk_data
