"""Time the GMM over K = 2 to 5 on many words beside scikit-learn, and compare the likelihoods."""

from functools import partial

import numpy as np
from clustering import word_like
from common import against, machine, parser, race, record, row
from scipy.special import logsumexp
from sklearn.mixture import GaussianMixture

from wordregions.induction.gmm import fit_mixtures, mixture_input

KS = (2, 3, 4, 5)
WORDS, VECTORS = 100, 100


def ours(words):
    return [[mixture for mixture, _ in fit_mixtures(vectors, KS, 0)] for vectors in words]


def with_scikit_learn(words):
    return [
        [GaussianMixture(k, covariance_type="diag", random_state=0).fit(unit) for k in KS]
        for unit in map(mixture_input, words)
    ]


def main():
    options = parser(__doc__).parse_args()
    words = [word_like(VECTORS, seed) for seed in range(WORDS)]
    contestants = {"ours": partial(ours, words), "peer": partial(with_scikit_learn, words)}
    seconds, fits = race(contestants, options.rounds)
    gains = [
        np.mean(
            [logsumexp(a.log_joint(unit), axis=1).mean() - b.score(unit) for a, b in zip(*both, strict=True)]
        )
        for unit, *both in zip(map(mixture_input, words), *fits.values(), strict=True)
    ]
    gain, margin = np.mean(gains), 1.96 * np.std(gains, ddof=1) / WORDS**0.5
    cells = against(seconds["peer"] / seconds["ours"], 5)
    cells |= {
        "met": cells["met"] and gain + margin >= 0,
        "agreement": f"log-likelihood {gain:+.2f} ± {margin:.2f}",
    }
    times = [f"{1000 * seconds[name] / WORDS:.1f} ms a word" for name in contestants]
    note = (
        f"GMM: {WORDS} such words of {VECTORS} vectors, diagonal covariances in float64, one start each; "
        f"median of {options.rounds} rounds. The log-likelihood is ours minus the peer's, per vector, with a "
        f"95% interval over words, which must not lie below 0. {machine('numpy', 'scikit-learn')}"
    )
    record("mixtures", [row("GMM, K = 2 to 5", times[0], "scikit-learn", times[1], **cells)], note, options)


if __name__ == "__main__":
    main()
