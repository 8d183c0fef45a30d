PYTHON ?= python3
BIN := .venv/bin
SLOW_TESTS := test-conda test-full-size test-install test-kills test-redwoods test-slurm

.PHONY: install install-slurm run test $(SLOW_TESTS)

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("sem2text needs Python 3.11 or later: try make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	touch $@

# Not part of `install`: the plugin slows every start of Snakemake.
install-slurm: install
	$(BIN)/pip install --constraint constraints.txt --editable '.[slurm]'

run: install
	$(BIN)/sem2text run --cores 2
	@echo
	$(BIN)/sem2text generate examples/sentences.mrs
	@echo
	$(BIN)/sem2text generate examples/sentences.clf
	@echo
	$(BIN)/sem2text order examples/sentences.clf --to relative
	@echo
	@echo "Those lines are the shipped models'. The sample run's report is results/report.html."

# pytest includes a run of the whole sample pipeline, in a scratch folder. Each worker takes whole
# files, since their tests share such runs, and one thread, so that the workers do not compete.
test: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

# `make test` leaves these out. Each runs the tests of one pytest marker; see pyproject.toml.
$(SLOW_TESTS): test-%: install
	$(BIN)/pytest -m $(subst -,_,$*)

test-slurm: install-slurm
