name: Bundle

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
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
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: sudo "$(which python)" -B -c "import sys; sys.path.insert(0, 'packaging'); import launch; launch.install_system_packages()"
      - name: Build and self-test
        run: python packaging/launch.py bundle
      - uses: actions/upload-artifact@v4
        with:
          name: linreg-${{ matrix.os }}
          path: dist/linreg-*
