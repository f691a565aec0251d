# For a tag: builds the packages, tries each on its own system, drafts a release that holds them,
# and publishes the web page.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      # check-dist makes a Debian 11 to run the wheel in, which needs mounts.
      options: --privileged
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git make
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: make dist
      - run: make wheel
      - name: The wheel for Python 3.12 and later
        run: |
          micromamba create --yes --prefix /opt/python --channel conda-forge python=3.12
          make wheel PYTHON=/opt/python/bin/python
      - run: make test-windows
      - run: make check-dist
      - run: make test-web
      - run: make web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/web
      - run: cd dist && cmake -E tar cf "vivace-${GITHUB_REF_NAME#v}-web.zip" --format=zip web
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/vivace-*

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2022, platform: windows-x86_64 }
          - { runner: macos-15, platform: macos-arm64 }
          - { runner: ubuntu-24.04-arm, platform: linux-aarch64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - shell: bash
        env:
          PLATFORM: ${{ matrix.platform }}
        run: |
          cmake -E tar xf vivace-*-"$PLATFORM".*
          cd vivace-*-"$PLATFORM"
          test "$(echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | ./vivace step)" = '[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]'
          ./vivace run gosper-gun -g 2^100 | grep 211275100038038233582783867604
          soup=(step --soup 500x500 --rule B36/S23 --edges wrap -g 1000)
          test "$(./vivace "${soup[@]}" --engine dense)" = "$(./vivace "${soup[@]}" --engine hashlife)"

  release:
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag ./vivace-*
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
