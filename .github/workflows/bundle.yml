name: Test and package

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - &libraries
        name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: sudo "$(which python)" -B -c "import sys; sys.path.insert(0, 'packaging'); import launch; launch.install_system_packages()"
      - run: python packaging/launch.py test

  package:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - *libraries
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Build and self-test
        run: python packaging/launch.py ${{ runner.os == 'Linux' && 'bundle' || 'installer' }}
      - uses: actions/upload-artifact@v4
        with:
          name: linreg-${{ matrix.os }}
          path: dist/linreg-*
