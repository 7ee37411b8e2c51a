# How far English senses depend on the sample and on rounding, with and without each view. See docs/agreement.md.
run: stability
regions: best
score: false
agreement:
  datasets: [coarsewsd_dev]
  ablation: true
  rounding: [coarsewsd_dev]
