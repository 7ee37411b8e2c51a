"""Which systems each task scores, and their names in metrics.csv."""

from collections.abc import Mapping, Sequence

from wordregions.clustering import MEAN, Setting
from wordregions.files import StrPath, read_json

SettingsByTask = Mapping[str, Sequence[dict]]
Systems = dict[str, Setting]


def fixed_systems(encoder: str, settings: Sequence[dict]) -> Systems:
    """The plain mean, then the settings that the config gives."""
    return {
        f"{encoder}+mean": MEAN,
        **{f"{encoder}+{fields['method']}": Setting(**fields) for fields in settings},
    }


def systems(task: str, encoder: str, fixed: SettingsByTask, choice: StrPath) -> Systems:
    """The fixed and the tuned systems of `task`. The context task borrows the other two tasks' settings."""
    tuned = {name: [Setting(**fields) for fields in chosen] for name, chosen in read_json(choice).items()}
    if task != "context":
        named = fixed_systems(encoder, fixed[task])
        return named | {f"{encoder}+{setting.method}-tuned": setting for setting in tuned[task]}
    named = {f"{encoder}+mean": MEAN}
    for source in ("similarity", "relations"):
        for setting in (Setting(**fields) for fields in fixed[source]):
            name = f"{encoder}+{setting.method}" + (f"-eps{setting.eps:g}" if setting.eps else "")
            named[name if named.get(name, setting) == setting else f"{name}-{source}"] = setting
    for source in ("similarity", "relations"):
        named |= {f"{encoder}+{setting.method}-tuned-{source}": setting for setting in tuned[source]}
    return named
