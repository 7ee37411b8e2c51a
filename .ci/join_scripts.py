"""Write each page's scripts as one file. They share a scope, so only that can show an unknown name."""

import sys
from pathlib import Path

from wordregions.views import explorer
from wordregions.views.explorer.page import joined
from wordregions.views.workbench import server

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for name, scripts in {"explorer": explorer.SCRIPTS, "workbench": server.SCRIPTS}.items():
    (folder / f"{name}.js").write_text(joined(scripts), encoding="utf-8")
