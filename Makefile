PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(CURDIR)/.venv/programs/bin:$(PATH)
export UV_COMPILE_BYTECODE ?= 1
# With it, each of the thousands of processes that the tests start would compile its imports anew.
unexport PYTHONDONTWRITEBYTECODE
PYTHON_lowest := .venv/programs/python-3.11/bin/python
PYTHON_newest := .venv/programs/python/bin/python
VERSIONS_lowest := --resolution lowest-direct
VERSIONS_newest := -c constraints.txt

.PHONY: run test test-setup test-lowest test-newest check check-deploy loadtest chaos bench format \
	protocol screenshot constraints conda-venv

run: .venv/run.ok ## Start the server; pass flags as ARGS="--port 9000"
	@$(BIN)/noughts serve $(ARGS)

test: test-setup ## Run the tests; pass pytest's flags as ARGS
	$(BIN)/pytest -n 4 --dist worksteal $(ARGS)

# What pytest's workers would otherwise each fetch or compile for themselves.
test-setup: .venv/dev.ok node_modules/.ok
	$(BIN)/python tools/programs.py redis-server nginx chromium chromium-headless-shell \
		firefox geckodriver node cc
	$(BIN)/python -m compileall -q engines server clients
	$(BIN)/python tools/compile_searches.py
	$(BIN)/pytest --collect-only -qq $(ARGS) >/dev/null 2>&1 || true # The run itself reports any error.

test-lowest: | $(PYTHON_lowest) ## A short run on the lowest versions in pyproject.toml, on Python 3.11
test-newest: | $(PYTHON_newest) ## A short run on conda-forge's newest Python
test-lowest test-newest: test-%: .venv/dev.ok
	$(BIN)/python tools/programs.py redis-server
	$(BIN)/uv venv --quiet --clear -p $(PYTHON_$*) build/$*
	UV_COMPILE_BYTECODE=0 $(BIN)/uv pip install --quiet -p build/$* --reinstall-package noughts \
		$(VERSIONS_$*) '.[learn]'
	UV_COMPILE_BYTECODE=0 $(BIN)/uv pip install --quiet -p build/$* -c constraints.txt \
		pytest pytest-asyncio pytest-timeout hypothesis
	build/$*/bin/pytest -p no:cacheprovider $(or $(ARGS),@tests/short-run.txt)

check: .venv/dev.ok node_modules/.ok ## Lint, and check formats, types, imports and generated files
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.protocol_files --check
	npm run --silent check

check-deploy: .venv/dev.ok ## Check the files in deploy/ with their own tools
	$(BIN)/python tools/programs.py docker-compose
	deploy/check

loadtest: .venv/dev.ok ## Run Locust on a fresh server; pass Locust's flags as ARGS
	$(BIN)/python -m loadtest.swarm $(ARGS)

chaos: .venv/dev.ok ## Play under faults, then check that nothing was lost
	$(BIN)/python -m loadtest.chaos $(ARGS)

bench: .venv/dev.ok loadtest/bench/driver/node_modules/.ok ## Measure speed (Linux, two idle cores); see ARGS=--help
	$(BIN)/python tools/programs.py npm
	$(BIN)/python -m loadtest.bench $(ARGS)

loadtest/bench/driver/node_modules/.ok: $(wildcard loadtest/bench/driver/package*.json) | .venv/dev.ok
	$(BIN)/python tools/programs.py npm
	cd loadtest/bench/driver && npm ci --silent --no-audit --no-fund
	@touch $@

format: .venv/dev.ok node_modules/.ok
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format
	npm run --silent format

protocol: .venv/dev.ok node_modules/.ok ## Generate the JSON Schema and protocol.d.ts from noughts.protocol
	$(BIN)/python -m tools.protocol_files

screenshot: .venv/dev.ok ## Retake the README's screenshots
	$(BIN)/python tools/programs.py redis-server chromium
	$(BIN)/python tools/screenshot.py

constraints: $(BIN)/uv ## Pin what pyproject.toml asks for; ARGS=--upgrade moves the pins
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet -o constraints.txt $(ARGS)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Noughts needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt uv

$(PYTHON_lowest) $(PYTHON_newest): .venv/programs/%/bin/python: | $(BIN)/uv
	$(BIN)/uv pip install --quiet -p .venv -c constraints.txt py-rattler
	$(BIN)/python tools/programs.py conda-$*

# For a new .venv only. conda-forge's Python is built with profile-guided optimisation, and pyenv's is not.
conda-venv: $(PYTHON_lowest)
	$(BIN)/uv venv --quiet --allow-existing -p $< .venv

.venv/run.ok: pyproject.toml constraints.txt | $(BIN)/uv
	$(BIN)/uv pip install --quiet -p .venv -c constraints.txt -e .
	@touch $@

.venv/dev.ok: pyproject.toml constraints.txt | $(BIN)/uv
	$(BIN)/uv pip install --quiet -p .venv -c constraints.txt -e '.[dev]'
	@touch $@ .venv/run.ok

node_modules/.ok: package.json package-lock.json | .venv/dev.ok
	$(BIN)/python tools/programs.py npm
	npm ci --silent --no-audit --no-fund
	@touch $@
