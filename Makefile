PYTHON ?= python3
CORES ?= all
BIN := .venv/bin

.PHONY: run test test-cluster lint setup

run: setup ## the quick start
	$(BIN)/snakemake --cores $(CORES) --quiet rules reason host
	@echo "Tables 1 to 3 are in results/quickstart/tables/, and Figure 1 is results/quickstart/figures/figure1.png"

test: lint ## lint, types, tests and the smoke DAG
	$(BIN)/pytest

test-cluster: setup ## the smoke DAG on a one-node Slurm; needs root and the packages that .ci/run names
	$(BIN)/pytest -m cluster

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/.installed

.venv/.installed: envs/requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement envs/requirements.txt --editable .
	touch $@
