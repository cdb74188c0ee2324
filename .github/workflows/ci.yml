name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 2 1 * *" # monthly, to catch new releases of dependencies

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11" }
          - { os: windows-latest, python: "3.13", browser: 'C:\Program Files\Google\Chrome\Application\chrome.exe' }
          - { os: macos-latest, python: "3.13", browser: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      PERCEPTRON_NB_BROWSER: ${{ matrix.browser || 'google-chrome' }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0 # for bubblewrap
          .ci/run
      - if: runner.os != 'Linux'
        name: The README's test command
        env:
          CI: "" # bubblewrap exists only on Linux, so its tests may skip here
        run: pip3 install --target .uv uv; .uv/bin/uv run --no-editable --extra test pytest
