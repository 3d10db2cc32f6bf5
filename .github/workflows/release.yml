# Makes the release on one Linux machine, and runs the end-to-end tests with it on each system. A tag then gets a draft
# release. docs/release.md says what is left to do.
name: release

on:
  push:
    tags: ["v*"]
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  dist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      # The oldest that is tested, so that no newer API slips into the plugin.
      - uses: gradle/actions/setup-gradle@v5
        with:
          gradle-version: 8.11.1
      - if: github.ref_type == 'tag' && vars.SIGNING_KEY != ''
        run: gpg --batch --import <<< "$SECRET_KEY"
        env:
          SECRET_KEY: ${{ secrets.SECRET_KEY }}
      - run: make dist
        env:
          OWNER_URL: ${{ github.server_url }}/${{ github.repository }}
          OWNER_NAME: ${{ vars.OWNER_NAME }}
          OWNER_EMAIL: ${{ vars.OWNER_EMAIL }}
          SIGNING_KEY: ${{ github.ref_type == 'tag' && vars.SIGNING_KEY || '' }}
      - uses: actions/upload-artifact@v5
        with:
          name: dist
          path: build/dist
          if-no-files-found: error

  test:
    needs: dist
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-26 }
          - { target: x86_64-pc-windows-gnu, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - id: jdk8
        uses: actions/setup-java@v5
        with:
          # Temurin has no Java 8 for Apple's processors.
          distribution: zulu
          java-version: 8
      - id: jdk25
        uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: gradle/actions/setup-gradle@v5
        with:
          gradle-version: 9.3.1
      - uses: actions/download-artifact@v6
        with:
          name: dist
          path: build/dist
      - name: Install
        run: |
          mkdir -p ~/.m2/repository && cp -R build/dist/dev ~/.m2/repository
          cd build
          case $TARGET in
            *windows*) unzip dist/dev/mctm/mctm-cli/*/*"$TARGET".zip ;;
            *) tar -xzf dist/dev/mctm/mctm-cli/*/*"$TARGET".tar.gz ;;
          esac
          mv mctm-cli-* cli
        env:
          TARGET: ${{ matrix.target }}
      - run: >
          mvn --batch-mode --no-transfer-progress --file tests test -DexcludedGroups=packing -Dgradle="$GRADLE"
          -Dmctm="$GITHUB_WORKSPACE/build/cli/mctm" -Ddeployed="$GITHUB_WORKSPACE/build/dist"
          -Djdk8="$JDK8" -Djdk25="$JDK25"
        env:
          GRADLE: ${{ runner.os == 'Windows' && 'gradle.bat' || 'gradle' }}
          JDK8: ${{ steps.jdk8.outputs.path }}
          JDK25: ${{ steps.jdk25.outputs.path }}

  draft:
    needs: test
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: dist
          path: dist
      - run: |
          tar -czf mctm-repository.tar.gz --exclude=mctm-cli -C dist dev
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft mctm-repository.tar.gz \
            dist/central-bundle.zip dist/dev/mctm/mctm-cli/*/*.{tar.gz,zip}
        env:
          GH_TOKEN: ${{ github.token }}
