# Publishes the browser app on GitHub Pages. This workflow has not been run.
# It needs the repository's Pages source set to GitHub Actions. With the repository variable
# PUBLISH_HISTORY set to true, it also publishes the NYT's past answers, and refreshes them daily.
name: pages

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 0 * * *"
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

env:
  RUSTUP_TOOLCHAIN: "1.100"

jobs:
  publish:
    if: github.event_name != 'schedule' || vars.PUBLISH_HISTORY == 'true'
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        if: vars.PUBLISH_HISTORY == 'true'
        with:
          path: history.csv
          key: history-${{ github.run_id }}
          restore-keys: history-
      # The days that it has are still worth publishing if some are missing.
      - run: python3 scripts/update_history.py history.csv
        if: vars.PUBLISH_HISTORY == 'true'
        continue-on-error: true
      - run: |
          rustup toolchain install "1.100" --profile minimal --target wasm32-unknown-unknown
          if grep -qs '^[0-9]' history.csv; then
            scripts/build_web.sh --history history.csv
          else
            scripts/build_web.sh
          fi
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist
      - id: deploy
        uses: actions/deploy-pages@v4
