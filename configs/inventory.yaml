# Labelling with an inventory, as it ships, against people's sense labels. It needs no corpus. See docs/guides/inventory.md.
run: inventory
regions: best
score: false
inventories:
  datasets: [coarsewsd, semcor_wsi, coarsewsd_dev, semcor_wsi_dev, dwug_de_sense, russe_bts]
