- id: vacuity
  name: vacuity
  description: Rejects a change that adds a C or C++ test which proves nothing, and names the tests that it weakens.
  entry: hooks/pre-commit
  language: script
  # pre-commit knows the names pre-commit and pre-push only from 3.2 on.
  stages: [commit, push, manual]
  # A commit that only deletes files passes no file name.
  always_run: true
  require_serial: true
