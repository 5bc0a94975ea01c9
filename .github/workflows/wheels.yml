# Builds and smoke-tests a wheel for each system, and packs them with the source as twentynine.zip, which a host
# can run with no compiler. A tag such as v1.2.0 puts it all in a draft release.
name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: pypa/cibuildwheel@v4.4.0
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheelhouse/*.whl

  download:
    needs: wheels
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: wheels-*
          path: wheels
          merge-multiple: true
      - run: git archive --output twentynine.zip HEAD && zip -r twentynine.zip wheels
      - uses: actions/upload-artifact@v4
        with:
          name: twentynine
          path: twentynine.zip
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md twentynine.zip wheels/*.whl
        env:
          GH_TOKEN: ${{ github.token }}
