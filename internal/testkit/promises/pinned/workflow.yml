# Uses each input and output of the Action, so that actionlint fails if one goes. Only add to it.
on: pull_request
jobs:
  effects:
    runs-on: ubuntu-latest
    outputs:
      changed: ${{ steps.diff.outputs.changed }}
      report: ${{ steps.diff.outputs.report }}
      report-url: ${{ steps.diff.outputs.report-url }}
    steps:
      - id: diff
        uses: ./
        with:
          paths: fx
          flags: --size 128
          fail-on-change: true
          base: main
          artifact-name: report
          token: ${{ github.token }}
