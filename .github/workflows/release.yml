name: Release

# Once, set the repository's Settings > Pages > Source to GitHub Actions.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: release

jobs:
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: scripts/site site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  pages:
    needs: site
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  release:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - run: gh release create "$GITHUB_REF_NAME" --notes-file CHANGELOG.md

  image:
    needs: release
    runs-on: ubuntu-24.04-arm
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      NAME: kaitenban-${{ github.ref_name }}
    steps:
      - uses: actions/checkout@v5
      - name: Fetch Raspberry Pi OS Lite
        run: |
          latest=https://downloads.raspberrypi.com/raspios_lite_arm64_latest
          base=$(curl -fsSL -o "$RUNNER_TEMP/base.img.xz" -w '%{url_effective}' "$latest")
          sum=$(curl -fsSL "$base.sha256" | cut -d ' ' -f 1)
          echo "$sum  $RUNNER_TEMP/base.img.xz" | sha256sum --check
      - name: Build the image, its update file and the paper ring
        run: |
          mkdir "$RUNNER_TEMP/out"
          url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME/$NAME.img.xz
          sudo VERSION="$GITHUB_REF_NAME" scripts/image "$RUNNER_TEMP/base.img.xz" "$RUNNER_TEMP/out/$NAME.img.xz" "$url"
          scripts/run ring "$RUNNER_TEMP/out/ring-en.pdf" --lang en
          scripts/run ring "$RUNNER_TEMP/out/ring-ja.pdf" --lang ja
          mkdir "$RUNNER_TEMP/rings"
          for cm in $(seq 28 60); do
            for lang in en ja; do
              scripts/run ring "$RUNNER_TEMP/rings/ring-${cm}cm-$lang.pdf" --diameter "${cm}0" --lang "$lang"
            done
          done
          zip -j "$RUNNER_TEMP/out/rings.zip" "$RUNNER_TEMP"/rings/*
      - run: gh release upload "$GITHUB_REF_NAME" "$RUNNER_TEMP"/out/*

  windows:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      ZIP: kaitenban-${{ github.ref_name }}-windows.zip
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64-win32
      - run: scripts/windows "$RUNNER_TEMP/$ZIP"
      - run: gh release upload "$GITHUB_REF_NAME" "$RUNNER_TEMP/$ZIP"
