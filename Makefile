PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: install run test check check-python check-js

install: .venv/installed

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -c requirements.txt -e '.[dev]'
	touch $@

run: install
	exec $(BIN)/chinese-room serve --port $(PORT)

test: install
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

check: check-python check-js

# Each of these loads the settings, which would otherwise touch the user's own data folder.
check-python: export CHINESE_ROOM_HOME = $(CURDIR)/.venv/check-home
check-python: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/chinese-room makemigrations --check --dry-run

# Only this needs Node (18.18 or later) and npm. The checks are the scripts in package.json.
check-js: node_modules/.package-lock.json
	npm run --silent check

node_modules/.package-lock.json: package.json package-lock.json
	npm ci
