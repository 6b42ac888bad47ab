# .github/workflows/effects.yml
on: pull_request
permissions: {contents: read}
jobs:
  effects:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: fxbake/fxbake@main
