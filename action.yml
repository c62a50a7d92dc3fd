name: entropy
description: Find stale docs, dead code and broken agent set-up, with proof
branding:
  icon: search
  color: purple

inputs:
  path:
    description: The repository, or a file or folder in it
    default: .
  since:
    description: Report only what was introduced since this revision. Empty reports everything
    default: ${{ github.event.pull_request.base.sha }}
  fail-on:
    description: p0, p1, p2 or never
    default: p1
  format:
    description: github annotates the pull request; sarif, json, markdown and html suit `output`
    default: github
  output:
    description: A file for the report, in place of the log
    default: ""
  args:
    description: More flags for `entropy audit`, separated by white space
    default: ""

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find Cargo.toml Cargo.lock build.rs rules src -type f | sort | xargs cat | git hash-object --stdin)
        echo "digest=$digest" >> "$GITHUB_OUTPUT"
    - id: restore
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/entropy
        key: entropy-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - if: steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: |
        rustup toolchain install 1.95 --profile minimal --no-self-update
        cargo +1.95 install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/entropy" \
          --target-dir "$RUNNER_TEMP/entropy-build"
    # Saved before the audit, as a job that fails saves nothing afterwards.
    - if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/entropy
        key: ${{ steps.restore.outputs.cache-primary-key }}
    # The inputs arrive as variables, so that no shell reads them as code.
    - shell: bash
      env:
        AUDIT_PATH: ${{ inputs.path }}
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
        ARGS: ${{ inputs.args }}
      run: |
        set -o noglob
        # shellcheck disable=SC2086
        "$RUNNER_TEMP/entropy/bin/entropy" audit --no-home --no-cache --fail-on "$FAIL_ON" --format "$FORMAT" \
          ${SINCE:+"--since=$SINCE"} ${OUTPUT:+"--output=$OUTPUT"} $ARGS -- "$AUDIT_PATH"
