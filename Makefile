PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
KERNEL := $(sort $(shell find kernel -name '*.[ch]pp'))

.PHONY: demo install install-checker test test-minimum test-studio lint lint-studio format bench clean

demo: install
	$(BIN)/pittari solve nine-questions
	$(BIN)/pittari count nine-questions

install: $(VENV)/.installed

# Without this, the tests skip the larger proofs.
install-checker: $(VENV)/.checker

test: install $(VENV)/.test
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

test-minimum: install
	.ci/minimum-versions $(BIN)/python

# These two need Chromium and Node.js, which nothing else does.
test-studio: install $(VENV)/.test $(VENV)/.browser
	$(BIN)/pytest tests/browser --override-ini faulthandler_timeout=400

lint-studio:
	npx --yes @biomejs/biome@2.6.11 check --error-on-warnings
	npx --yes --package typescript@5.9.3 tsc --project jsconfig.json

bench: install $(VENV)/.test $(VENV)/.peers
	$(BIN)/python benchmarks/peers.py
	$(BIN)/python benchmarks/run.py
	$(BIN)/python benchmarks/long_runs.py
ifdef RELEASE
	$(BIN)/python benchmarks/run.py --release $(RELEASE)
	$(BIN)/python benchmarks/hard.py --release $(RELEASE) --rivals 2
endif

tidy = $(BIN)/clang-tidy --quiet $(1) -- -std=c++20 -Wall -Wextra -Ikernel \
	-DPITTARI_VARIANT=lint -DPITTARI_MODULE_NAME=lint \
	-isystem "$$($(BIN)/python -c 'import nanobind; print(nanobind.include_dir())')" \
	-isystem "$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("include"))')"
TIDY = $(call tidy,$(filter %.cpp,$(KERNEL)))

lint: install $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $(KERNEL)
	$(TIDY)
ifeq ($(shell uname -m),x86_64)
	$(TIDY) -DPITTARI_AVX2 -mavx2 -mbmi -mbmi2 -mpopcnt
	$(call tidy,$(wildcard kernel/bitsliced/*.cpp) kernel/queens/join.cpp) -DPITTARI_AVX2 -DPITTARI_AVX512 -march=icelake-server
endif

format: $(VENV)/.lint
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	$(BIN)/clang-format -i $(KERNEL)

clean:
	rm -rf $(VENV) build

# Dependency groups need pip 25.1.
$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	touch $@

$(VENV)/.installed: $(VENV)/.created pyproject.toml CMakeLists.txt $(KERNEL)
	@echo "Building pittari. This takes a few minutes."
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.test $(VENV)/.lint $(VENV)/.browser $(VENV)/.checker $(VENV)/.peers: $(VENV)/.%: $(VENV)/.created pyproject.toml
	$(BIN)/python -m pip install --quiet --group $*
	touch $@
