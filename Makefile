# make run [GRAPH=file]   the main job, through the C ABI
# make test               every test
# make build [CUDA=1]     the library, the programs and ONNX Runtime, in target/release
# make lint               formatters and linters
# make bench DATA=dir     the figures in the docs
# make install PREFIX=dir, make dist [CUDA=1]

CARGO ?= cargo
PYTHON ?= python3

RELEASE := $(CURDIR)/target/release
RUNTIME := $(CURDIR)/target/onnxruntime/$(if $(filter 1,$(CUDA)),cuda,cpu)
RUNTIME_FILE := libdgonnxruntime.so
BUILT_RUNTIME := $(RELEASE)/deepgraphlet-runtime
VENV := $(CURDIR)/target/venv
STRICT := -O2 -Wall -Wextra -Wpedantic -Werror
LINK := -L$(RELEASE) -ldeepgraphlet -Wl,-rpath,$(RELEASE) -pthread -lm
EXAMPLES := $(patsubst examples-c/%.c,target/examples/%,$(wildcard examples-c/*.c))

# Each rules.mk adds its own.
TESTS := test-rust test-programs
LINTS := lint-rust lint-python

.PHONY: build library programs runtime run header test test-cuda lint clean $(TESTS) $(LINTS)
.DELETE_ON_ERROR:

build: library programs runtime

# One compilation gives the library and the programs: the linker leaves out of the library what only
# they use. Until a goal needs them, the library is built alone, in half the time.
LIBRARY_GOALS := library runtime run wheel target/crate-notices.txt
OTHER_GOALS := $(filter-out $(LIBRARY_GOALS),$(or $(MAKECMDGOALS),build))
ifeq ($(OTHER_GOALS)$(wildcard $(RELEASE)/deepgraphlet-train),)
PARTS := --lib --no-default-features --features parquet-xlsx
else
PARTS := --features train
endif

library:
	$(CARGO) build --locked --release $(PARTS)
	@ln -sf libdeepgraphlet.so $(RELEASE)/libdeepgraphlet.so.1

programs: library

$(RUNTIME)/$(RUNTIME_FILE): scripts/fetch_runtime.py scripts/provider_host.c
	$(PYTHON) $< $(notdir $(RUNTIME)) $(RUNTIME)

runtime: $(RUNTIME)/$(RUNTIME_FILE)
	@[ $< -ef $(BUILT_RUNTIME)/$(RUNTIME_FILE) ] || \
	    { rm -rf $(BUILT_RUNTIME); mkdir -p $(BUILT_RUNTIME); ln $(RUNTIME)/lib*.so $(BUILT_RUNTIME); }

target/crate-notices.txt: scripts/crate_notices.py Cargo.lock
	@mkdir -p $(@D)
	$(PYTHON) $< > $@

target/examples/%: examples-c/%.c include/deepgraphlet.h | library
	@mkdir -p $(@D)
	$(CC) -std=c99 $(STRICT) -Iinclude $< -o $@ $(LINK)

run: target/examples/estimate runtime
	@$< $(if $(GRAPH),"$(GRAPH)")

header:
	DEEPGRAPHLET_HEADER=include/deepgraphlet.h $(CARGO) check --lib --all-features
	$(MAKE) raw-layers

$(VENV)/ready: scripts/requirements.txt
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --no-compile -r $<
	@touch $@

test-rust: build
	ORT_DYLIB_PATH=$(BUILT_RUNTIME)/$(RUNTIME_FILE) \
	    $(CARGO) test --locked --release --features train --lib
	ORT_DYLIB_PATH=$(BUILT_RUNTIME)/$(RUNTIME_FILE) \
	    $(CARGO) test --locked --release --features train --doc

test-programs: build $(EXAMPLES) $(VENV)/ready
	$(VENV)/bin/pytest -q -rs tests

# The part of `make test CUDA=1` that `make test` skips.
test-cuda: build $(VENV)/ready
	$(VENV)/bin/pytest -q -rs tests/test_cuda.py

lint-rust:
	$(CARGO) fmt --check
	$(CARGO) clippy --locked --all-features --all-targets -- -D warnings
	$(CARGO) clippy --locked --no-default-features -- -D warnings
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --locked --all-features --no-deps --lib

lint-python: $(VENV)/ready
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/ruff check .
	$(VENV)/bin/mypy --strict --ignore-missing-imports scripts benches

include $(wildcard bindings/*/rules.mk packaging/rules.mk tests/rules.mk benches/rules.mk fuzz/rules.mk)

test: $(TESTS)

lint: $(LINTS)

clean:
	rm -rf target
