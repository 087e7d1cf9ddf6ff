# The image needs `vacuity` and the project's build tools.
vacuity:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    - vacuity check --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --cache-dir .vacuity-cache --exit-zero
    - vacuity check --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --cache-dir .vacuity-cache --format gitlab --output vacuity.json
  cache:
    key: vacuity
    paths: [.vacuity-cache]
    when: always
  artifacts:
    when: always
    reports:
      codequality: vacuity.json
