# Builds the version that CMakeLists.txt names, pins it for the action and the hook, tags it, and publishes it.
name: release
on: workflow_dispatch
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: debian:12 # for BOLT, which scripts/release takes from PATH
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bolt-22 bzip2 ca-certificates g++ git python3-venv
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/release
      - name: Try the tarball and the wheel
        run: |
          mkdir "$RUNNER_TEMP/tarball" && tar -xzf dist/*.tar.gz -C "$RUNNER_TEMP/tarball" --strip-components=1
          python3 -m venv "$RUNNER_TEMP/wheel" && "$RUNNER_TEMP/wheel/bin/pip" install --no-index dist/*.whl
          test/release/smoke.sh "$RUNNER_TEMP/tarball"
          test/release/smoke.sh "$RUNNER_TEMP/wheel"
      - name: Build the conda package
        run: |
          micromamba create -q -y -p "$RUNNER_TEMP/builder" --override-channels -c conda-forge rattler-build
          "$RUNNER_TEMP/builder/bin/rattler-build" build --recipe packaging/conda --output-dir "$RUNNER_TEMP/conda" -c conda-forge
          for package in "$RUNNER_TEMP"/conda/linux-*/*.conda; do
            cp "$package" "dist/$(basename "$package" .conda)-$(uname -m).conda"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist/vacuity-*
  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Pin, tag and publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tarballs=(dist/*.tar.gz)
          tag=v$(cut -d- -f2 <<<"${tarballs[0]}")
          scripts/release --pin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$tag"
          git add scripts/release.pin
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' commit -m "Release $tag"
          git tag "$tag"
          git push --atomic origin HEAD "$tag"
          gh release create "$tag" --verify-tag --generate-notes dist/*
