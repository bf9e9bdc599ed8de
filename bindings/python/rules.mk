TESTS += test-python-package
LINTS += lint-python-package
.PHONY: raw-layers wheel python-package test-python-package lint-python-package pyg-package test-pyg
.PHONY: python-environments

PYG_ENV := $(CURDIR)/target/pyg-env

# Python's _abi.py and Julia's LibDeepGraphlet.jl, from the header.
raw-layers:
	$(PYTHON) scripts/raw_layers.py .

$(VENV)/python-ready: bindings/python/requirements.txt $(VENV)/ready
	$(VENV)/bin/pip install --quiet --no-compile -r $<
	@touch $@

wheel: library runtime $(VENV)/python-ready
	@rm -f target/dist/deepgraphlet-*.whl
	MAKEFLAGS= CUDA=$(CUDA) $(VENV)/bin/hatchling build --target wheel --directory target/dist

# The tests import what users get: the wheel, installed.
python-package: wheel
	$(VENV)/bin/pip install --quiet --no-deps --force-reinstall target/dist/deepgraphlet-*.whl

test-python-package: build python-package
	$(VENV)/bin/pytest -q -rs bindings/python/tests

# PyPI's torch cannot be imported without gigabytes of CUDA packages. conda-forge has a CPU build.
$(PYG_ENV)/bin/python:
	if command -v micromamba >/dev/null; then \
	    micromamba create --quiet --yes --prefix $(PYG_ENV) --channel conda-forge \
	        python=3.11 pip pytorch-cpu; \
	else $(PYTHON) -m venv $(PYG_ENV); fi

$(PYG_ENV)/ready: bindings/python/requirements-pyg.txt | $(PYG_ENV)/bin/python
	$(PYG_ENV)/bin/python -m pip install --quiet --no-compile -r $<
	@touch $@

# Only downloads, so it can run beside a build.
python-environments: $(VENV)/python-ready $(PYG_ENV)/ready

pyg-package: wheel $(PYG_ENV)/ready
	$(PYG_ENV)/bin/python -m pip install --quiet --no-deps --force-reinstall \
	    target/dist/deepgraphlet-*.whl

# Not part of `make test`, because PyTorch is large.
test-pyg: pyg-package
	$(PYG_ENV)/bin/python -m pytest -q -rs bindings/python/tests_pyg

# For the sections of benches/frames.py and benches/transforms.py.
bench: python-package $(if $(filter pyg,$(ONLY)),pyg-package)

lint-python-package: $(VENV)/python-ready
	$(VENV)/bin/mypy --strict --untyped-calls-exclude distributed bindings/python/src/deepgraphlet
