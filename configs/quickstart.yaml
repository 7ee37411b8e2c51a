# `make run`: the defaults, with only the first third of BERT, so that it is quick on any laptop.
run: quickstart
encoder:
  layers: [4]
  layer: 4
