name: vacuity
on: pull_request
jobs:
  vacuity:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
      - uses: OWNER/vacuity@main
