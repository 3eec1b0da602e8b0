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
  check:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, scripts: bin, display: xvfb-run -a }
          - { os: macos-15, scripts: bin, lacks: "flock|script" }
          - { os: windows-2025, scripts: Scripts, lacks: "flock|script|redis-server" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      # The reference data is not public. Any other suite that cannot run fails.
      PALIMPSEST_MAY_LACK: PALIMPSEST_REFERENCE_DATA|PALIMPSEST_LANCEDB_VENV|${{ matrix.lacks }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: npm ci
      - name: Fetch the Electron that ships, and Chromium
        run: npx install-electron && npx playwright install --with-deps chromium

      - name: Install Redis, and allow Electron's sandbox
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y redis-server fonts-noto-core fonts-noto-cjk
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install Redis
        if: runner.os == 'macOS'
        run: brew install redis
      - name: Install Hermes and LanceDB
        env:
          SCRIPTS: ${{ matrix.scripts }}
        run: |
          python -m venv "$RUNNER_TEMP/hermes"
          "$RUNNER_TEMP/hermes/$SCRIPTS/pip" install hermes-agent==0.19.0 numpy==2.4.6
          python -m venv "$RUNNER_TEMP/lancedb"
          "$RUNNER_TEMP/lancedb/$SCRIPTS/pip" install lancedb==0.33.0
          echo "PALIMPSEST_HERMES_VENV=$RUNNER_TEMP/hermes" >> "$GITHUB_ENV"
          echo "PALIMPSEST_LANCEDB_VENV=$RUNNER_TEMP/lancedb" >> "$GITHUB_ENV"
      - name: Download the publishers' models, as a user does
        run: |
          PALIMPSEST_DATA_DIR="$RUNNER_TEMP/data" npm start -- models install --yes
          echo "PALIMPSEST_TEST_MODELS=$RUNNER_TEMP/data/models" >> "$GITHUB_ENV"

      - run: npm test
      - run: ${{ matrix.display }} npm run test:electron
      - run: npm run package
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: "false"
      - uses: actions/upload-artifact@v4
        with:
          name: palimpsest-${{ runner.os }}
          path: |
            release/*.AppImage
            release/*.tar.gz
            release/*.dmg
            release/*.exe
          if-no-files-found: error
