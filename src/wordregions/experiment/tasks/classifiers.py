"""The paper's two relation classifiers, each tuned on a validation split: DS (SVM) and DSh (network)."""

import copy
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from wordregions.experiment.tasks.metrics import Bootstrap, weighted_f1

PATIENCE = 5  # epochs without a better validation score before the network stops


class Pairs(NamedTuple):
    """Concatenated vector pairs. A benchmark repeats its words, so each side lists a vector once."""

    vectors: tuple[np.ndarray, np.ndarray]  # per side, (distinct vectors, dimensions)
    rows: tuple[np.ndarray, np.ndarray]  # per side, each pair's row in them
    labels: np.ndarray

    def dense(self) -> np.ndarray:
        return np.hstack([vectors[rows] for vectors, rows in zip(self.vectors, self.rows, strict=True)])


class Fitted(NamedTuple):
    predict: Callable[[Pairs], np.ndarray]
    validation_f1: float
    chosen: str


def _validation_f1(pairs: Pairs, predicted: np.ndarray) -> float:
    return weighted_f1(pairs.labels, predicted, Bootstrap()).value


def normaliser(train: Pairs) -> Callable[[Pairs], Pairs]:
    """Centre on the training mean and divide by one number, for a mean squared length of 1.

    No dimension is reweighted, so the geometry is the encoder's, but one grid of C suits any encoder.
    """
    shares = [np.bincount(rows) / len(rows) for rows in train.rows]
    means = [
        (share @ vectors).astype(np.float32) for share, vectors in zip(shares, train.vectors, strict=True)
    ]
    variance = sum(shares[side] @ ((train.vectors[side] - means[side]) ** 2).sum(axis=1) for side in (0, 1))
    scale = float(np.sqrt(variance)) or 1.0
    return lambda pairs: pairs._replace(
        vectors=((pairs.vectors[0] - means[0]) / scale, (pairs.vectors[1] - means[1]) / scale)
    )


class LinearSvm:
    """One-against-rest SVM with the objective of scikit-learn's `LinearSVC` (squared hinge, L2).

    The sweep needs hundreds of fits. L-BFGS on the primal multiplies each distinct vector once a step, and
    works in the data's principal axes, where rescaling makes the problem well conditioned.
    """

    def __init__(self, train: Pairs) -> None:
        self.train = train
        self.classes = np.unique(train.labels)
        self.signs = np.where(train.labels[:, None] == self.classes, 1.0, -1.0)
        n = len(train.labels)
        self.collect = [csr_array((np.ones(n), (rows, np.arange(n)))) for rows in train.rows]
        self.axes, self.rotated, energies = [], [], []
        for vectors, rows in zip(train.vectors, train.rows, strict=True):
            weighted = vectors * np.sqrt(np.bincount(rows), dtype=np.float32)[:, None]
            energy, axes = np.linalg.eigh(weighted.T @ weighted)
            energies.append(energy.clip(0))
            self.axes.append(axes)
            self.rotated.append(vectors @ axes)
        self.energy = np.concatenate([*energies, [n]])[:, None]  # the last weight is the intercept
        self.weights = np.zeros((len(self.energy), len(self.classes)))

    def fit(self, c: float) -> Callable[[Pairs], np.ndarray]:
        """Solve for penalty `c`, starting from the last solution, and return the predictor."""
        step = 1 / np.sqrt(1 + 0.5 * c * self.energy)

        def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
            weights = flat.reshape(self.weights.shape) * step
            slack = (1 - self.signs * _margins(self.rotated, self.train.rows, weights)).clip(0)
            pull = -2 * c * self.signs * slack
            sides = [
                x.T @ (m @ pull).astype(np.float32) for x, m in zip(self.rotated, self.collect, strict=True)
            ]
            gradient = weights + np.vstack([*sides, pull.sum(axis=0)])
            return 0.5 * (weights**2).sum() + c * (slack**2).sum(), (gradient * step).ravel()

        options = {"ftol": 1e-6, "maxiter": 500}
        result = minimize(
            objective, (self.weights / step).ravel(), jac=True, method="L-BFGS-B", options=options
        )
        self.weights = result.x.reshape(self.weights.shape) * step
        weights, classes = self.coefficients(), self.classes
        return lambda pairs: classes[_margins(pairs.vectors, pairs.rows, weights).argmax(axis=1)]

    def coefficients(self) -> np.ndarray:
        """(2 × dimensions + 1, classes) in the input's axes, the intercept last."""
        sides = np.split(self.weights[:-1], 2)
        return np.vstack(
            [*(axes @ side for axes, side in zip(self.axes, sides, strict=True)), self.weights[-1]]
        )


def _margins(vectors: Sequence[np.ndarray], rows: Sequence[np.ndarray], weights: np.ndarray) -> np.ndarray:
    first, second = np.split(weights[:-1].astype(np.float32), 2)
    return (vectors[0] @ first)[rows[0]] + (vectors[1] @ second)[rows[1]] + weights[-1]


def fit_svm(train: Pairs, validation: Pairs, options: dict) -> Fitted:
    svm, fits = LinearSvm(train), []
    for c in sorted(options["svm_c"]):
        predict = svm.fit(c)
        fits.append(Fitted(predict, _validation_f1(validation, predict(validation)), f"C={c:g}"))
    return max(fits, key=lambda fit: fit.validation_f1)


def fit_mlp(train: Pairs, validation: Pairs, options: dict) -> Fitted:
    """One hidden ReLU layer, trained with Adam. The validation split chooses its size and the epoch."""
    from sklearn.neural_network import MLPClassifier

    def features(pairs: Pairs) -> np.ndarray:
        dense = pairs.dense()
        return dense * np.float32(np.sqrt(dense.shape[1]))  # the initial weights assume a variance near 1

    inputs, held_out, classes = features(train), features(validation), np.unique(train.labels)
    best, best_f1, chosen = None, -1.0, ""
    for hidden in options["mlp_hidden"]:
        # A generator, because a plain seed would repeat one shuffle in every epoch.
        network = MLPClassifier((hidden,), random_state=np.random.RandomState(options["seed"]))
        history: list[float] = []
        while len(history) < options["mlp_epochs"] and len(history) - np.argmax(history or [0]) <= PATIENCE:
            network.partial_fit(inputs, train.labels, classes=classes)
            history.append(_validation_f1(validation, network.predict(held_out)))
            if history[-1] > best_f1:
                best, best_f1 = copy.deepcopy(network), history[-1]
                chosen = f"{hidden} units, epoch {len(history)}"
    assert best is not None
    return Fitted(lambda pairs: best.predict(features(pairs)), best_f1, chosen)


CLASSIFIERS = {"svm": fit_svm, "mlp": fit_mlp}
