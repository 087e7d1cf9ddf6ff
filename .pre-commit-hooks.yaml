- id: vacuity
  name: vacuity
  description: Rejects a commit or a push that makes a C or C++ test prove less.
  entry: hooks/pre-commit
  language: script
  # pre-commit knows the names pre-commit and pre-push only from 3.2 on.
  stages: [commit, push, manual]
  # A commit that only deletes files passes no file name.
  always_run: true
  require_serial: true
