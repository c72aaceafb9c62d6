PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check
BUF := npx --no-install buf
SCHEMA := service/kingtut/generated/schema.binpb
SOURCE := service/kingtut clients/python/src/kingtut_client clients/examples bench deploy fuzz scripts
GENERATED := '*/generated/*' service/kingtut/web
HEADERS := $(shell find service -name '*.pxd' -o -name '*.h')
COMPILED := $(HEADERS) $(wildcard $(HEADERS:.pxd=.py))
DEBIAN = $(shell grep '^[a-z]' requirements/debian.txt)

# The tests start Python hundreds of times, and without byte code each start takes seconds.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help run test test-bounds test-system programs lint lint-clients lint-schema proto proto-imports web fresh release-schema bench fuzz

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-15s %s\n", $$1, $$2}' Makefile

run: .venv/.built ## Set up and serve; flags go in ARGS="--workers 2"
	exec $(BIN)/kingtut serve $(ARGS)

test: .venv/.dev ## Set up and run the tests that need only Python
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal $(ARGS)

test-bounds: .venv/.dev ## Run the solver's property tests on a build that checks every index (gcc)
	rm -rf build/checked && mkdir -p build/checked
	tar -c --exclude='*.so' --exclude=__pycache__ pyproject.toml setup.py README.md LICENSE service | tar -x -C build/checked
	BOUNDS_CHECKS=1 nice $(PIP) --no-deps --no-build-isolation --target build/checked/site build/checked
	LD_PRELOAD=$$(gcc -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc \
		PYTHONPATH=build/checked/site $(BIN)/pytest -q --capture=sys -n auto --maxprocesses 4 \
		tests/solver/test_pruning.py tests/solver/test_solve.py tests/solver/test_players.py \
		tests/solver/test_careful.py $(ARGS)

# Many of these tests wait, so even two cores have room for four workers.
test-system: programs .venv/.tools .venv/.conda node_modules/.package-lock.json ## Set up and run the tests that `make test` leaves out
	$(BIN)/pytest -q -m system -n 4 --dist loadfile --no-loadscope-reorder $(ARGS)

programs:
	@command -v npm >/dev/null || { echo "Install Node 20 or later, with npm."; exit 1; }
	@command -v micromamba >/dev/null || { echo "Install micromamba: https://mamba.readthedocs.io"; exit 1; }
	@! command -v dpkg >/dev/null || dpkg -s $(DEBIAN) >/dev/null || \
		{ echo "Install Debian's packages: sudo apt-get install --no-install-recommends $(DEBIAN)"; exit 1; }

lint: .venv/.dev ## Check the Python: ruff, strict mypy and the import layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(SOURCE) setup.py
	$(BIN)/lint-imports

lint-clients: node_modules/.package-lock.json ## Check the TypeScript: the linter and strict tsc
	npm run lint

lint-schema: node_modules/.package-lock.json ## Lint the schema, and compare it with the released one
	$(BUF) lint $(SCHEMA) --config proto/buf.yaml --path kingtut
	$(BUF) breaking $(SCHEMA) --against proto/released.binpb --config proto/buf.yaml --path kingtut

proto: .venv/.dev ## Regenerate the Python stubs and the schema's image from proto/
	$(BIN)/python -m scripts.generate_stubs

proto-imports: .venv/.run ## Put Google's imports in proto/google, for protoc and buf
	$(BIN)/python -m scripts.copy_imports

web: node_modules/.package-lock.json ## Regenerate the TypeScript stubs and the page's bundle
	npm run generate
	npm run build

fresh: proto web ## Fail if committed generated code is stale
	@stale=$$(git status --porcelain -- $(GENERATED)) && test -z "$$stale" || { echo "$$stale"; exit 1; }

release-schema: proto lint-schema ## Make the current schema the one that later changes must not break
	cp $(SCHEMA) proto/released.binpb

bench: .venv/.dev ## Run the benchmarks; see ARGS=--help
	$(BIN)/python -m bench $(ARGS)

fuzz: .venv/.tools ## Fuzz the parsers; see ARGS=--help
	$(BIN)/python -m fuzz $(ARGS)

.venv/.run: requirements/run.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) -r requirements/run.txt -c requirements/dev.txt cython setuptools
	touch $@

.venv/.built: .venv/.run pyproject.toml setup.py $(COMPILED)
	$(PIP) --no-deps --no-build-isolation --editable .
	touch $@

.venv/.dev: requirements/dev.txt | .venv/.built
	$(PIP) -r requirements/dev.txt
	touch $@

.venv/.tools: requirements/tools.txt | .venv/.dev
	$(PIP) -r requirements/tools.txt
	touch $@

.venv/.conda: requirements/conda.txt
	rm -rf .venv/tools
	micromamba create --yes --quiet --prefix "$(CURDIR)/.venv/tools" --channel conda-forge --file $<
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
