PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-lowest test-windows lint bench docs messages

demo: .venv/installed
	@$(BIN)/python examples/demo.py

test: .venv/installed-test
	$(BIN)/python -m pytest -q -n auto

# The tests in a fresh environment, with the lowest version of each dependency that setup.cfg allows.
test-lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	$(PYTHON) -m tools.lowest > .venv-lowest/pins.txt
	.venv-lowest/bin/python -m pip install -q --disable-pip-version-check -r .venv-lowest/pins.txt -e '.[test]'
	.venv-lowest/bin/python -m pytest -q -n auto

# The tests on Windows CPython under Wine. The script's first lines say what it needs.
test-windows:
	tools/windows-python -m pytest -q -rs < /dev/null

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# `make bench ONLY=election` runs one part. `make bench AGAINST=REVISION` times another revision beside this one,
# in the parts `wide` and `targets`. SEED=N repeats the inputs that an earlier run of those parts drew.
bench: .venv/installed
	$(BIN)/python -m tools.bench $(ONLY) $(if $(AGAINST),--against $(AGAINST)) $(if $(SEED),--seed $(SEED))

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
