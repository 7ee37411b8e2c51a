site_name: wordregions
theme:
  name: material
  font: false
  features: [navigation.sections, navigation.footer, content.code.copy]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_style: numpy
            docstring_section_style: list
            docstring_options: { warn_missing_types: false }
            members_order: source
            filters: ["!^_"]
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_root_full_path: false
            show_source: false
markdown_extensions:
  - pymdownx.superfences
  - toc: { permalink: true }
hooks: [docs/hooks.py]
exclude_docs: |
  *.py
  __pycache__/
not_in_nav: /files/
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn
nav:
  - index.md
  - Guides:
      - guides/walkthrough.md
      - guides/tutorial-entry.md
      - guides/tutorial-change.md
      - guides/corpora.md
      - guides/searching.md
      - guides/dates.md
      - guides/languages.md
      - guides/workbench.md
      - guides/concordance.md
      - guides/corrections.md
      - guides/explorer.md
      - guides/inventory.md
      - guides/entries.md
      - guides/change.md
      - guides/scan.md
      - guides/annotate.md
      - guides/api.md
  - How it works:
      - how-it-works/senses.md
      - how-it-works/all-lines.md
      - how-it-works/adapter.md
      - how-it-works/spaces.md
      - how-it-works/agreement.md
      - how-it-works/speed.md
      - how-it-works/format.md
      - how-it-works/limitations.md
  - The experiment:
      - experiment/workflow.md
      - experiment/cluster.md
      - experiment/method.md
      - experiment/other-systems.md
      - experiment/data.md
      - experiment/results.md
  - reference.md
  - development.md
