PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
# Two test files run at a time, so a thread that waits must give up its core.
PYTEST := OMP_WAIT_POLICY=passive OPENBLAS_THREAD_TIMEOUT=4 $(BIN)/pytest --numprocesses 2 --dist loadfile
BIOME := npx --yes @biomejs/biome@2.6.12

.PHONY: run test test-quick test-slow test-cluster lint lint-scripts docs setup

run: setup ## the quick start
	$(BIN)/snakemake --cores $(CORES) --configfile configs/quickstart.yaml --quiet rules reason host
	@echo "Tables 1 to 3 are in results/quickstart/tables/, and Figure 1 is results/quickstart/figures/figure1.png"

test: lint ## lint, types, tests and the smoke DAG
	$(PYTEST) -m 'not slow and not cluster'

test-quick: lint ## for work in progress: the test files that need no download
	HF_HUB_OFFLINE=1 $(PYTEST) @tests/quick.txt

test-slow: setup ## the workflow's other methods and systems, and its faults
	$(PYTEST) -m slow

test-cluster: setup ## the smoke DAG on a one-node Slurm; needs root and the packages that .ci/run names
	$(BIN)/pytest -m cluster

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-scripts: setup ## the pages' JavaScript; needs Node
	$(BIN)/python .ci/join_scripts.py work/scripts
	$(BIOME) lint --error-on-warnings work/scripts
	$(BIOME) format src

docs: setup ## the manual as a site, in site/
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build --strict

setup: .venv/.installed

.venv/.installed: envs/requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement envs/requirements.txt --editable .
	touch $@
