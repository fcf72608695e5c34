PYTHON ?= python3
BIN := .venv/bin
WEB := clients/web
APP := server/wyrmhall/gateway/static/index.html
APP_SOURCES := $(shell find $(WEB)/app $(WEB)/sdk/src docs/games -type f -not -path '*/node_modules/*')
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
QUICK := protocol engine games match store cluster health bots tables gateway features dev learn compatibility spec

.PHONY: run quick test long lint lint-python lint-web test-web programs browsers soak fuzz bench balance spec constraints
.PHONY: versions oldest newest

run: .venv/installed  ## Serve. Flags go in ARGS, as in: make run ARGS=--lan
	@if scripts/node-is-recent; then $(MAKE) --no-print-directory -s $(APP); fi
	@exec $(BIN)/wyrmhall serve $(ARGS)

quick: .venv/installed-dev  ## No browser, Redis or PostgreSQL
	$(BIN)/pytest -q -n 2 --dist loadfile -m "not slow and not services and not long" $(QUICK:%=tests/%)

versions: oldest newest  ## `make quick` at both ends of what pyproject.toml allows

oldest: | $(BIN)/pip
	scripts/quick-on oldest $(OLDEST_PYTHON)

newest: | $(BIN)/pip
	scripts/quick-on newest $(NEWEST_PYTHON)

test:  ## The three installers mostly wait, so they run side by side
	@$(MAKE) --no-print-directory --jobs 3 programs lint test-web
	@# The tests start many processes, and an environment may keep them from caching bytecode.
	$(BIN)/python -m compileall -q protocol server clients/python
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder --durations 25 -m "not long"

long: .venv/installed-dev programs $(WEB)/node_modules/.package-lock.json  ## What `make test` leaves out
	$(BIN)/pytest -n 2 -m long $(ARGS)

programs:
	scripts/test-programs

test-web: $(WEB)/node_modules/.package-lock.json
	cd $(WEB) && npm test

lint: lint-python lint-web

lint-python: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: $(WEB)/node_modules/.package-lock.json
	cd $(WEB) && npm run check
	$(WEB)/node_modules/.bin/biome check --config-path $(WEB) tests/benchmarks/node/*.js

browsers: .venv/installed-dev $(WEB)/node_modules/.package-lock.json  ## Firefox and WebKit
	scripts/test-programs browsers
	$(BIN)/pytest tests/browser/other_browsers/turns.py --timeout 0 $(ARGS)

soak: .venv/installed-dev programs  ## Faults against a real cluster; see docs/fault-tests.md
	$(BIN)/python -m tests.faults.soak $(ARGS)

fuzz: .venv/installed-dev  ## The fuzz tests, unseeded and for much longer
	WYRMHALL_FUZZ=long $(BIN)/pytest tests/fuzz --timeout 0

bench: .venv/installed-dev  ## Against Colyseus; see docs/performance.md
	$(BIN)/python -m tests.benchmarks.run $(ARGS)

balance: .venv/installed-dev  ## Dragon Arena against its targets; see docs/arena-balance.md
	$(BIN)/python -m tests.balance.run $(ARGS)

spec: .venv/installed-dev $(WEB)/node_modules/.package-lock.json  ## Regenerate schema and types
	$(BIN)/python -m wyrmhall.gateway.spec protocol/spec
	cd $(WEB) && npm run generate

constraints: .venv/installed  ## Move every Python package to its newest allowed version
	$(BIN)/pip install --quiet --upgrade --upgrade-strategy eager --editable '.[dev]'
	{ head -n 1 constraints.txt; $(BIN)/pip freeze --exclude-editable; } > constraints.new
	mv constraints.new constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Wyrmhall needs Python 3.11 or newer; name one with PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(PIP) --editable '.[dev]'
	@touch $@ .venv/installed

$(WEB)/node_modules/.package-lock.json: $(WEB)/package-lock.json
	@scripts/node-is-recent
	cd $(WEB) && npm ci --no-audit --no-fund

$(APP): $(WEB)/node_modules/.package-lock.json $(APP_SOURCES)
	cd $(WEB) && npm run build --workspace app
