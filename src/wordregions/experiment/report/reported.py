"""The figures that Yamauchi, Kajiwara and Arase print. They quote w2g, w2gm, DS and DSh from others."""

from collections.abc import Collection

from wordregions.experiment.tasks.metrics import Metric
from wordregions.induction.clusterers import Setting

SIMILARITY_SETS = ("simlex", "men", "mc", "rg", "yp", "mturk287", "mturk771", "rw")

_COLUMNS = {
    "similarity": ("spearman", (*SIMILARITY_SETS, "micro")),
    "relations": ("f1", ("bless", "root09", "evalution")),
    "context": ("spearman", ("scws",)),
}
_FIGURES: dict[str, dict[str, tuple[float, ...]]] = {
    "similarity": {
        "bert+dbscan": (0.471, 0.710, 0.855, 0.786, 0.593, 0.602, 0.628, 0.612, 0.641),
        "bert+gmm": (0.425, 0.656, 0.654, 0.640, 0.508, 0.566, 0.547, 0.557, 0.583),
        "elmo+dbscan": (0.455, 0.616, 0.638, 0.644, 0.392, 0.581, 0.574, 0.534, 0.564),
        "elmo+gmm": (0.455, 0.607, 0.616, 0.641, 0.387, 0.571, 0.555, 0.505, 0.551),
        "w2g": (0.294, 0.726, 0.765, 0.733, 0.420, 0.648, 0.609, 0.288, 0.524),
        "w2gm": (0.293, 0.736, 0.791, 0.745, 0.451, 0.666, 0.608, 0.286, 0.529),
    },
    "relations": {
        "bert+dbscan": (0.822, 0.671, 0.568),
        "bert+gmm": (0.834, 0.655, 0.587),
        "elmo+dbscan": (0.854, 0.743, 0.588),
        "elmo+gmm": (0.852, 0.734, 0.575),
        "ds": (0.811, 0.646, 0.525),
        "dsh": (0.889, 0.716, 0.571),
    },
    "context": {
        "bert": (0.617,),
        "bert+dbscan-eps0.5": (0.644,),
        "bert+gmm": (0.645,),
        "bert+dbscan-eps0.1": (0.650,),
        "elmo": (0.676,),
        "elmo+dbscan-eps0.5": (0.669,),
        "elmo+gmm": (0.660,),
        "elmo+dbscan-eps0.1": (0.680,),
        "w2g": (0.662,),
        "w2gm": (0.655,),
    },
}


def reported_metrics(datasets: Collection[str], averaged: Collection[str] = SIMILARITY_SETS) -> list[Metric]:
    """The paper's rows for `datasets`. Its micro average stands only if the same eight are `averaged`."""
    is_comparable = set(averaged) == set(SIMILARITY_SETS) <= set(datasets)
    wanted = set(datasets) - (set() if is_comparable else {"micro"})
    return [
        Metric(task, dataset, system, metric, value, None, None, None, None, "reported")
        for task, (metric, columns) in _COLUMNS.items()
        for system, values in _FIGURES[task].items()
        for dataset, value in zip(columns, values, strict=True)
        if dataset in wanted
    ]


def reported_setting(task: str, system: str) -> Setting | None:
    """The clustering behind one of the paper's rows."""
    if "+gmm" in system:
        return Setting("gmm", k=2)
    if "+dbscan" in system:
        return Setting("dbscan", 0.1 if task == "relations" or system.endswith("eps0.1") else 0.5, 10)
    return None
