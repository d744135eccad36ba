name: Test and release

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      # Each package is built on its own system and processor, because npm installs koffi's binary for that one alone.
      matrix:
        include:
          - { name: linux-x64, runner: ubuntu-24.04, target: --linux }
          - { name: windows-x64, runner: windows-2025, target: --win }
          - { name: macos-arm64, runner: macos-15, target: --mac }
          - { name: macos-x64, runner: macos-15-intel, target: --mac }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -y --no-install-recommends xvfb xauth fonts-noto-cjk
      - run: npm test
      - if: runner.os == 'Linux'
        run: npm run check-install
      - run: npm run package -- ${{ matrix.target }} "-c.extraMetadata.homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.name }}
          path: dist/dsh-repair-workbench-*
          if-no-files-found: error
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results-${{ matrix.name }}
          path: test-results

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: package-*
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          rm -f ./*.blockmap
          sha256sum dsh-repair-workbench-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
