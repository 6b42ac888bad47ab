name: fxbake visual diff
description: Shows how a pull request changes particle effects, in the job's summary and in a report to download
branding: {icon: zap, color: orange}
inputs:
  paths:
    description: The files and folders to compare, one on each line
    default: .
  flags:
    description: More flags for fxbake diff, parted by spaces, such as --size 128 --fps 10
    default: ""
  fail-on-change:
    description: Whether a change fails the job. An error always does
    default: "false"
  base:
    description: The commit, branch or tag to compare with. By default the checkout's first parent, which is a pull request's target
    default: ""
  artifact-name:
    description: The name of the report's artifact. Each use in one run needs its own
    default: effects-report
  token:
    description: Fetches the base and the files in Git LFS
    default: ${{ github.token }}
outputs:
  changed:
    description: true if an effect was changed, added or removed, and false if all are equal. Empty after an error
    value: ${{ steps.diff.outputs.changed }}
  report:
    description: The report's folder
    value: ${{ steps.diff.outputs.report }}
  report-url:
    description: Where to download the report
    value: ${{ steps.upload.outputs.artifact-url }}
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false # its key can only come from files in the workspace
    - id: diff
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action"
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FLAGS: ${{ inputs.flags }}
        INPUT_FAIL_ON_CHANGE: ${{ inputs.fail-on-change }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
    - id: upload
      if: ${{ !cancelled() && steps.diff.outputs.report != '' }}
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.artifact-name }}
        path: ${{ steps.diff.outputs.report }}
    - if: ${{ !cancelled() && steps.upload.outputs.artifact-url != '' }}
      shell: bash
      run: echo "[Download the report]($URL), and open its index.html." >>"$GITHUB_STEP_SUMMARY"
      env:
        URL: ${{ steps.upload.outputs.artifact-url }}
