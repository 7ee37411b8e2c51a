# SenseModel, as it ships, against people's sense labels in English. It needs no corpus. See docs/how-it-works/agreement.md.
run: senses
regions: best
score: false
agreement:
  datasets: [coarsewsd, semcor_wsi, dwug_en, semeval2010, coarsewsd_dev, semcor_wsi_dev]
  ablation: true
  merge: [0.76, 0.84]
  rounding: [coarsewsd]
  encoders: [google-bert/bert-large-uncased, answerdotai/ModernBERT-base, FacebookAI/roberta-base]
