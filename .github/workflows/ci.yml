name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # The oldest Node that is supported. The scripts fetch Node 24 themselves.
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      # For PostgreSQL, and for Go if the runner's is too old to build geth.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
      - run: echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/quorate/geth-*
          key: geth-${{ runner.os }}-${{ hashFiles('scripts/geth.mjs') }}
      - run: .ci/run
