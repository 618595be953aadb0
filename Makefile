BIN := .venv/bin
SPECTRAL := hrswe1,hrswe2,hrswe3,rswe2,rswe3

.PHONY: run test check tune tune-corpus

run: .venv/.installed
	$(BIN)/lexspec run

test: .venv/.installed
	$(BIN)/pytest -q -n 2

check: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	.ci/typecheck

.venv/.installed: requirements.txt pyproject.toml
	python3 -m venv .venv
	$(BIN)/pip install -q -r requirements.txt
	touch $@
