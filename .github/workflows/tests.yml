name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash # On Windows this is Git's, which also runs the examples in the docs.

env:
  PYTHONUTF8: "1" # On Windows, the tests would read and write their files in cp1252.

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - name: Keep the line endings of snapshots and test data
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install Dropbear's client
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y dropbear-bin
      - run: python -m pip install -e ".[dev]"
      - run: python -m pytest -q -n auto -m ""
      - name: Lint and check types
        if: runner.os == 'Linux'
        run: ruff check . && ruff format --check . && mypy --strict
