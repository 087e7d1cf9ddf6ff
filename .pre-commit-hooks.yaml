- id: vacuity
  name: vacuity
  description: Rejects a commit that makes a C or C++ test prove less.
  entry: hooks/pre-commit
  language: script
  # A commit that only deletes files passes no file name.
  always_run: true
  pass_filenames: false
