"""The label look-up: what a relation benchmark gives away to a system with no vectors."""

import numpy as np
import pandas as pd


def predict_by_lookup(train: pd.DataFrame, pairs: pd.DataFrame) -> np.ndarray:
    """The second word's commonest training label; for a new word, or on a tie, the commoner overall."""
    overall = train["label"].value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    by_word = pd.crosstab(train["word2"], train["label"])[overall].idxmax(axis=1)
    return pairs["word2"].map(by_word).fillna(overall[0]).to_numpy()
