# Puts the site on GitHub Pages, and attaches it to each release as one archive. See docs/how-to/host.md.
name: Publish the site

on:
  push:
    branches: [main]
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: publish-${{ github.ref }}

jobs:
  export:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Export
        run: python run.py export kaarttafel-site.zip
      - uses: actions/upload-artifact@v6
        with:
          name: archive
          path: kaarttafel-site.zip
          if-no-files-found: error

  pages:
    # GitHub lets only the default branch publish, and not the tag of a release.
    if: github.event_name != 'release'
    needs: export
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - name: Check that Pages is switched on
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if [ "$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .build_type)" != workflow ]; then
            echo "::error title=Pages is off::Under Settings, Pages, choose the source GitHub Actions. Then run this again."
            exit 1
          fi
      - uses: actions/download-artifact@v7
        with:
          name: archive
      - run: unzip -q kaarttafel-site.zip -d site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deployment
        uses: actions/deploy-pages@v5

  release:
    if: github.event_name == 'release'
    needs: export
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: archive
      - name: Attach the archive
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: gh release upload "$TAG" kaarttafel-site.zip --clobber --repo "$GITHUB_REPOSITORY"
