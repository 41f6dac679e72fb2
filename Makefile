PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench docs messages

demo: .venv/installed
	@PATH="$(CURDIR)/$(BIN):$$PATH" sh examples/demo.sh

test: .venv/installed-test
	$(BIN)/python -m pytest -q -n auto

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# `make bench ONLY=election` runs one part.
bench: .venv/installed
	$(BIN)/python -m tools.bench $(ONLY)

# Writes the generated pages, and the output shown in the docs and transcripts, again.
docs: .venv/installed-test
	$(BIN)/python -m tools.docs

# Adds new sentences to the Chinese catalogue, and compiles it.
messages: .venv/installed-test
	$(BIN)/python -m tools.messages

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -e .
	@touch $@

.venv/installed-%: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[$*]'
	@touch $@ .venv/installed
