"""Put the repository's files that the manual links to, such as the result tables, into its site."""

import os
import re
from pathlib import Path

from mkdocs.structure.files import File

DOCS = Path(__file__).parent
LINK = re.compile(r"(?<=\]\()\.\./[^)#]+")


def _outside(page, link):
    """The linked file's place in the repository, unless it is one of the manual's."""
    target = (page.parent / link).resolve()
    return None if target.is_relative_to(DOCS) else target.relative_to(DOCS.parent)


def on_files(files, config):
    links = [(page, link) for page in DOCS.rglob("*.md") for link in LINK.findall(page.read_text("utf-8"))]
    for path in sorted({_outside(*each) for each in links} - {None}):
        files.append(File.generated(config, f"files/{path.as_posix()}", abs_src_path=str(DOCS.parent / path)))
    return files


def on_page_markdown(markdown, page, **_):
    source = DOCS / page.file.src_uri

    def in_site(link):
        path = _outside(source, link[0])
        return Path(os.path.relpath(DOCS / "files" / path, source.parent)).as_posix() if path else link[0]

    return LINK.sub(in_site, markdown)
