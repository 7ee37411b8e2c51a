# SenseModel, as it ships, against people's judgements outside English. It needs no corpus. See docs/how-it-works/agreement.md.
run: languages
regions: best
score: false
agreement:
  datasets: [dwug_de, russe_active, russe_wiki, comedi_zh, comedi_es, comedi_sv,
             dwug_de_sense, russe_bts, russe_active_dev, nordiachange, comedi_zh_dev, comedi_es_dev, comedi_sv_dev]
  merge: [0.76, 0.84]
  rounding: [dwug_de_sense]
