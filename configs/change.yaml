# SenseModel.change, as it ships, against people's judgements. It needs no corpus. See docs/guides/change.md.
run: change
regions: best
score: false
change:
  datasets: [nordiachange, dwug_de, dwug_en]
