# Publishes the course on GitHub Pages, and renews the copies that its Colab links open.
# In the repository's settings, set Pages ▸ Source to "GitHub Actions".
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install .
      - run: perceptron-nb site _site --repository "$GITHUB_REPOSITORY" --branch "$GITHUB_REF_NAME"
      - uses: actions/upload-pages-artifact@v5

  colab:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install .
      - run: perceptron-nb colab "$GITHUB_REPOSITORY" --branch "$GITHUB_REF_NAME"
      - run: |
          git add colab
          git diff --cached --quiet && exit
          git -c user.name=github-actions -c user.email=github-actions@users.noreply.github.com commit -m "Renew the copies for Colab"
          git push

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
