# Copy to .github/workflows/effects.yml
name: Effects
on: pull_request
permissions:
  contents: read
jobs:
  diff:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2 # the merge commit, and the base as its first parent
          persist-credentials: false
          lfs: true
      - name: Fetch the base's files from Git LFS
        run: git -c credential.helper='!gh auth git-credential' lfs fetch origin "$(git rev-parse HEAD^1)"
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - run: go install github.com/fxbake/fxbake@latest
      - name: Compare the effects
        # Exit 1 means that something changed, which is for the reviewer to judge.
        # To fail on changes that nobody approved, run `fxbake test` instead.
        run: fxbake diff --git HEAD^1 || [ $? -eq 1 ]
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('out/report/summary.md') != '' }}
        run: cat out/report/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: effects-report
          path: out/report
