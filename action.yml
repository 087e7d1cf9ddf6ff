name: vacuity
description: Fails a pull request that makes a C or C++ test prove less.

inputs:
  build-directory:
    description: The folder of compile_commands.json. If empty, the usual places are tried.
    default: ""
  base:
    description: The revision to compare with. If empty, every finding is reported.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  baseline:
    description: A baseline file.
    default: ""
  arguments:
    description: More arguments of `vacuity check`, one on each line.
    default: ""
  exit-zero:
    description: If `true`, findings are shown and do not fail the step.
    default: "false"

outputs:
  sarif:
    description: The path of a SARIF report.
    value: ${{ steps.check.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Build vacuity, unless it is installed
      shell: bash
      run: |
        if ! command -v vacuity; then
          "$GITHUB_ACTION_PATH/scripts/build" vacuity
          echo "$GITHUB_ACTION_PATH/build/bin" >>"$GITHUB_PATH"
        fi

    - name: Fetch the history that leads to the base
      shell: bash
      env:
        BASE: ${{ inputs.base }}
      run: |
        if [[ -n $BASE && $(git rev-parse --is-shallow-repository) == true ]]; then
          git fetch --quiet --no-tags --unshallow origin "$(git rev-parse HEAD)" '+refs/heads/*:refs/remotes/origin/*'
        fi

    - name: Check the tests
      id: check
      shell: bash
      env:
        BUILD_DIRECTORY: ${{ inputs.build-directory }}
        BASE: ${{ inputs.base }}
        BASELINE: ${{ inputs.baseline }}
        ARGUMENTS: ${{ inputs.arguments }}
        EXIT_ZERO: ${{ inputs.exit-zero }}
      run: |
        reports=$(mktemp -d "$RUNNER_TEMP/vacuity.XXXXXX")
        arguments=(${BUILD_DIRECTORY:+-p "$BUILD_DIRECTORY"} ${BASE:+--base "$BASE"} ${BASELINE:+--baseline "$BASELINE"})
        while IFS= read -r line; do
          [[ -z $line ]] || arguments+=("$line")
        done <<<"$ARGUMENTS"

        # One analysis, kept as a shard, gives every format.
        status=0
        vacuity check --shard 1/1 --output "$reports/run.json" "${arguments[@]}" || status=$?
        vacuity merge "$reports/run.json" --format github || true
        vacuity merge "$reports/run.json" --format markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
        vacuity merge "$reports/run.json" --format sarif >"$reports/vacuity.sarif" 2>/dev/null || true
        echo "sarif=$reports/vacuity.sarif" >>"$GITHUB_OUTPUT"
        [[ $status == 1 && $EXIT_ZERO == true ]] || exit "$status"
