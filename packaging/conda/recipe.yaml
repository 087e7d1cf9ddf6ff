# The programs and the plugin, on conda-forge's shared LLVM:
#   rattler-build build --recipe packaging/conda -c conda-forge
package:
  name: vacuity
  version: 0.2.0

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script:
    - >-
      CC=clang CXX=clang++ cmake -S . -B build-conda -G Ninja -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_PREFIX_PATH="$PREFIX"
      -DLLVM_DIR="$PREFIX/lib/cmake/llvm" -DVACUITY_BUILD_TESTS=OFF -DVACUITY_STATIC_LLVM=OFF
    - cmake --build build-conda
    - cmake --install build-conda --strip
    # The programs look for Clang's built-in headers here first.
    - mkdir -p "$PREFIX/lib/vacuity/clang" && cp -r "$PREFIX/lib/clang/22/include" "$PREFIX/lib/vacuity/clang"

requirements:
  build:
    - clangxx 22.*
    - cmake >=3.24
    - ninja
    - sysroot_${{ target_platform }} 2.17.*
  host:
    - clangdev 22.*
    - zlib
    - zstd
  run:
    - libclang-cpp22.1
    - libllvm22
    - libstdcxx

tests:
  - script: bash test/release/smoke.sh "$PREFIX"
    files:
      source: [test/release/smoke.sh]

about:
  summary: Finds C and C++ tests that pass without proving anything
  license: Apache-2.0 WITH LLVM-exception
  license_file: LICENSE
