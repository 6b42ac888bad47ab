version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, nilerr, revive, unparam, usetesting]
  settings:
    errcheck:
      # Messages on standard error have nowhere to report a failure, and closing what was only read loses nothing.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    rules:
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\(\)'
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
