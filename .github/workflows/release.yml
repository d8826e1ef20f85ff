# For a tag such as v1.0.0: builds every package, drafts a release with them, and deploys the page.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  native:
    strategy:
      matrix:
        # A program runs only where the C library is as new as the one that it was built with, so Linux is an old one.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install 'maturin[patchelf]>=1.9.4,<2'
        if: runner.os == 'Linux'
      - run: pip install 'maturin>=1.9.4,<2'
        if: runner.os != 'Linux'
      - run: cargo xtask dist command python
      - run: bash .ci/packages command python
      - name: Keep only one source distribution
        run: rm "target/dist/taquin-${GITHUB_REF_NAME#v}.tar.gz"
        if: matrix.os != 'ubuntu-22.04'
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: target/dist

  portable:
    runs-on: ubuntu-24.04
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo xtask dist npm page
      - name: Check that the tag is the version
        run: test -e "target/dist/taquin-${GITHUB_REF_NAME#v}.tgz"
      - run: VERIFY=1 bash .ci/packages npm page crates
      - uses: actions/upload-artifact@v4
        with:
          name: dist-portable
          path: target/dist
      - run: mkdir site && tar -xzf target/dist/taquin-page-*.tar.gz --strip-components=1 -C site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  draft:
    needs: [test, native, portable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes "CHANGELOG.md says what has changed."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  page:
    needs: [test, portable]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
