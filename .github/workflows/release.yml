# Builds what a release holds, for each system, and collects it in a draft.
# It is checked with actionlint, but it has never run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu, so that the programs need no newer glibc than a player has.
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: linux-arm64, runner: ubuntu-22.04-arm }
          - { name: windows-x86_64, runner: windows-latest }
          - { name: macos-arm64, runner: macos-latest }
          - { name: ios-arm64, runner: macos-latest, phone: aarch64-apple-ios }
          - { name: android-arm64, runner: ubuntu-latest, phone: aarch64-linux-android }
    env:
      FOLDER: bolas-${{ matrix.name }}
      PHONE: ${{ matrix.phone }}
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal && rustup default stable

      - name: Check the golden hashes
        if: ${{ !matrix.phone }}
        run: cargo test --locked --release -p bolas --features threads --test golden
      - name: Build the command, the C library, and the Lua and C# packages
        if: ${{ !matrix.phone }}
        run: |
          cargo install --locked --no-track --path crates/bolas-cli --root "$FOLDER"
          cargo xtask install-c "$FOLDER"
      - name: Build the Godot add-on
        if: ${{ !matrix.phone }}
        run: cargo xtask build-godot
      - uses: actions/upload-artifact@v4
        if: ${{ !matrix.phone }}
        with:
          name: godot-${{ matrix.name }}
          path: target/godot/addons
          if-no-files-found: error

      - name: Use the runner's Android linker
        if: ${{ contains(matrix.phone, 'android') }}
        run: |
          linker=$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/${PHONE}23-clang
          test -x "$linker"
          echo "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$linker" >>"$GITHUB_ENV"
      - name: Build the C library for a phone
        if: ${{ matrix.phone }}
        run: cargo xtask install-c "$FOLDER" --target "$PHONE"

      # An artifact loses the permissions of its files, and an archive keeps them.
      - name: Pack
        run: tar -czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.name }}
          path: ${{ env.FOLDER }}.tar.gz
          if-no-files-found: error

  draft:
    if: ${{ github.ref_type == 'tag' }}
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      # Each system's add-on has its library in a folder of its own, so they merge into one.
      - uses: actions/download-artifact@v4
        with:
          pattern: godot-*
          path: addons
          merge-multiple: true
      - name: Collect the archives in a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          zip -r bolas-godot.zip addons
          sha256sum -- *.tar.gz *.zip >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "" -- *.tar.gz *.zip SHA256SUMS
