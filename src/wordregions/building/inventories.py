"""The inventory of a build: the one that is given, or else the one that its folder has."""

from pathlib import Path

from wordregions.config import Config
from wordregions.files import StrPath, hash64, write_text
from wordregions.inventory.inventory import WORDNET, Inventory, as_inventory
from wordregions.inventory.wordnet import fetch
from wordregions.model.lexicon import Lexicon


def inventory_files(given: Inventory | StrPath | None) -> list[Path]:
    return (
        [Path(given).expanduser()]
        if isinstance(given, StrPath) and Path(given).expanduser().is_file()
        else []
    )


def inventory_for(given: Inventory | None, cfg: Config, earlier: Lexicon | None) -> Inventory | None:
    inventory = given or (
        as_inventory(cfg.best.inventory, cfg.words.encoding) if cfg.best.inventory else None
    )
    if not inventory and earlier and earlier.method.language == cfg.corpus.language:
        inventory = earlier.inventory()
    if inventory:
        inventory.check_language(cfg.corpus.language)
        if inventory.has_wordnet:  # before the corpus is read, and not on a cluster's node
            fetch()
    return inventory


def with_inventory(cfg: Config, inventory: Inventory | None, work: Path) -> Config:
    """The workflow's jobs read it from a file, whose name changes with its content."""
    sources = [WORDNET] * bool(inventory and inventory.has_wordnet)
    if inventory and inventory.own:
        rows = Inventory(inventory.own).to_frame().to_json(orient="records")
        write_text(file := work / f"inventory-{hash64(rows):016x}.json", rows)
        sources.insert(0, str(file))
    return cfg.model_copy(update={"best": cfg.best.model_copy(update={"inventory": sources})})
