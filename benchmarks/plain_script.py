"""One word's senses with transformers and scikit-learn alone: the peer of `wordregions build`.

Usage: plain_script.py SENTENCES WORD MODEL [PRECISION]. With a precision, it also sorts them by length.
"""

import re
import sys
from pathlib import Path

import numpy as np
import torch
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import silhouette_score
from transformers import AutoModel, AutoTokenizer

path, word, name, *precision = sys.argv[1:]
lines = Path(path).read_text(encoding="utf-8").splitlines()
usages = [(line, found.start()) for line in lines for found in re.finditer(rf"\b{word}\b", line, re.I)]
if precision:
    usages.sort(key=lambda usage: len(usage[0]))
tokenizer = AutoTokenizer.from_pretrained(name)
model = AutoModel.from_pretrained(name, dtype=getattr(torch, [*precision, "float32"][0]))

vectors = []
for first in range(0, len(usages), 16):
    texts, starts = zip(*usages[first : first + 16], strict=True)
    inputs = tokenizer(list(texts), padding=True, truncation=True, return_tensors="pt")
    with torch.inference_mode():
        states = model(**inputs).last_hidden_state.float().numpy()
    vectors += [states[row, inputs.char_to_token(row, start)] for row, start in enumerate(starts)]

cuts = [AgglomerativeClustering(count).fit_predict(vectors) for count in range(2, 7)]
print(np.bincount(max(cuts, key=lambda labels: silhouette_score(vectors, labels))))
