name: Tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  pinned:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: python -m pip install uv
      - run: uv sync --extra deep-learning
      - run: uv run ruff check . && uv run ruff format --check . && uv run mypy
        if: runner.os == 'Linux'
      - run: uv run pytest -m "not browser"

  browser:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: python -m pip install uv
      - run: uv run pytest tests -m browser

  newest:
    name: Newest library releases
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: python -m pip install uv
      # --no-config sets aside the pins and the cut-off date in pyproject.toml.
      - run: uv venv --no-config
      - run: >
          uv pip install --no-config --excludes <(grep -vx torch excludes.txt)
          --editable ".[site,deep-learning]" --group dev
      - run: uv pip list --no-config
      - run: .venv/bin/pytest -m "not browser"
