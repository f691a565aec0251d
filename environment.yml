# What Vivace is built with, from conda-forge, for macOS or any Linux. See docs/install.md.
name: vivace
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake >=3.25
  - cxx-compiler
  - esbuild
  - ninja
  - pkg-config
  # The library.
  - cadical 2.*
  - fmt
  - giflib
  - gmp
  - libabseil
  - libhwy
  - libmd
  - libpng
  - nlohmann_json
  - tbb-devel 2021.8.*  # Version 2023.1 hangs, instead of throwing, if its first allocation fails.
  - utfcpp
  - zlib
  # The command.
  - cli11
  - libboost-headers
  - ncurses
  # The Python module.
  - pip
  - python >=3.11
  # The tests.
  - gtest
  - rapidcheck
