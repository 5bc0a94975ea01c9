# Needs only Python 3.11 or newer and make. To choose the interpreter: make run PYTHON=/path/to/python3
# The search is made from /, where pyenv does not insist on the version in .python-version.
PYTHON ?= $(shell cd /; for each in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$each -c 'import sys, shlex; sys.exit(sys.version_info < (3, 11) or print(shlex.quote(sys.executable)))' 2>/dev/null \
	&& exit; done; echo python3)
VENV := .venv
BIN := $(VENV)/bin
KERNEL := $(wildcard bot/ai/kernel/*.py bot/ai/kernel/*.pxd)
COMPILED := bot/ai/kernel/*.so bot/ai/kernel/.built

.PHONY: setup run demo doctor test test-postgresql lint bench clean

# Connects to Discord. Without a token, says how to get one and serves the demo.
run: $(VENV)/.installed
	@exec $(BIN)/python -m bot run --or-demo

setup demo doctor: $(VENV)/.installed
	@exec $(BIN)/python -m bot $@

# Four workers keep two cores busy, since the tests over sockets mostly wait.
test: lint
	$(BIN)/python -m pytest -n 4 --dist worksteal -rfEs

# The store, fault and whole-match tests again, on a PostgreSQL cluster that they start for themselves.
test-postgresql: $(VENV)/.installed-dev
	$(BIN)/python -m pytest -n 2 --dist worksteal --postgresql tests/store tests/postgresql tests/faults \
		$(patsubst %,tests/cogs/test_%.py,daily history leaderboard matches moderation privacy verdicts verify) \
		tests/sockets/test_matches.py tests/sockets/test_sharing.py

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks

# Removes what was installed and compiled. The database and .env stay.
clean:
	rm -rf $(VENV) build dist *.egg-info $(COMPILED)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Twenty-Nine needs Python 3.11 or newer, and $(PYTHON) is $$($(PYTHON) --version 2>&1 | grep '^Python' || echo missing). Install it, or name it: make run PYTHON=/path/to/python3" >&2; exit 1; }
	@$(PYTHON) -c 'import venv, ensurepip' 2>/dev/null || { \
		echo "$(PYTHON) cannot make a virtual environment. On Debian or Ubuntu, run: sudo apt install python3-venv" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)

# An old compiled kernel would be imported in place of newer source, even if compiling now fails.
$(VENV)/.installed: requirements.txt pyproject.toml setup.py bot/kernel_build.py $(KERNEL) | $(BIN)/pip
	@echo "Installing into $(VENV) and compiling the search kernel. This takes a minute or two, once."
	@rm -f $(COMPILED)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt -e .
	@$(BIN)/python -c 'from bot.ai.kernel import COMPILED; COMPILED or print("The kernel could not be compiled, so it runs as plain Python. See: make doctor")'
	@touch $@

$(VENV)/.installed-dev: requirements-dev.txt $(VENV)/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@
