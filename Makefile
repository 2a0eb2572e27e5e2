PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(CURDIR)/.venv/programs/bin:$(PATH)

.PHONY: run test check check-deploy loadtest chaos bench format protocol screenshot constraints

run: .venv/run.ok ## Start the server; pass flags as ARGS="--port 9000"
	@$(BIN)/noughts serve $(ARGS)

test: .venv/dev.ok node_modules/.ok ## Run the tests; pass pytest's flags as ARGS
	$(BIN)/python tools/programs.py redis-server nginx chromium chromium-headless-shell \
		firefox geckodriver node cc
	$(BIN)/python -m compileall -q engines server clients
	$(BIN)/python tools/compile_searches.py
	$(BIN)/pytest -n 4 --dist worksteal $(ARGS)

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

.venv/run.ok: pyproject.toml constraints.txt | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode -p .venv -c constraints.txt -e .
	@touch $@

.venv/dev.ok: pyproject.toml constraints.txt | $(BIN)/uv
	$(BIN)/uv pip install --quiet --compile-bytecode -p .venv -c constraints.txt -e '.[dev]'
	@touch $@ .venv/run.ok

node_modules/.ok: package.json package-lock.json | .venv/dev.ok
	$(BIN)/python tools/programs.py npm
	npm ci --silent --no-audit --no-fund
	@touch $@
