PYTHON ?= python3
OLDEST ?= build/oldest
OLDEST_TESTS ?= -n 2 --dist loadfile
BIN := .venv/bin
READY := .venv/.ready
NODE := .venv/node/node_modules/.bin
SOURCE := base envs agents arena training export server configs __init__.py bench.py cli.py train.py evaluate.py warm.py

.PHONY: setup train test test-quick test-oldest gpu-check llm-check lint docs

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) tools/install.py
	touch $@

train: setup
	$(BIN)/python train.py configs/trench.toml

gpu-check: setup
	$(BIN)/python tools/gpu_check.py

# The model's server gets an environment of its own.
llm-check: setup
	test -x build/llm/bin/python || $(PYTHON) -m venv build/llm
	build/llm/bin/pip install --quiet torch==2.13.0
	build/llm/bin/pip install --quiet "transformers[serving]==5.27.1"
	$(BIN)/python tools/llm_check.py build/llm/bin/transformers

test: setup
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile

test-quick: setup
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile @tests/quick.txt

test-oldest:
	$(PYTHON) tools/install.py --oldest $(OLDEST)
	OMP_NUM_THREADS=1 $(OLDEST)/bin/pytest -q $(OLDEST_TESTS)

$(NODE)/biome: tools/package.json | $(READY)
	mkdir -p .venv/node && cp $< .venv/node
	npm install --silent --no-audit --prefix .venv/node
	touch $@

# mypy needs a folder called wargym, so it runs beside a link to the checkout. Scripts import their neighbours.
lint: setup $(NODE)/biome
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(NODE)/biome ci
	$(NODE)/tsc
	$(BIN)/clang-format --dry-run --Werror export/runtime/*.[ch] examples/front_end/*.c
	mkdir -p .venv/typing && ln -sfn "$(CURDIR)" .venv/typing/wargym
	cd .venv/typing && ../bin/mypy --config-file ../../pyproject.toml $(addprefix wargym/,$(SOURCE))
	cd .venv/typing && MYPYPATH=wargym/benchmarks:wargym/tools ../bin/mypy --config-file ../../pyproject.toml wargym/benchmarks wargym/tools
	cd .venv/typing && ../bin/lint-imports --no-cache ../../pyproject.toml

docs: setup
	$(BIN)/mkdocs build --strict
