# Copy into .gitlab-ci.yml
effects:
  image: golang:latest
  timeout: 15m
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0" # the base may be any number of commits back
  script:
    - go install github.com/fxbake/fxbake@latest
    - fxbake diff --git "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
  # Exit 1 means that something changed, which shows as a warning.
  # To fail on changes that nobody approved, run `fxbake test` instead, and remove these two lines.
  allow_failure:
    exit_codes: 1
  artifacts:
    when: always
    expose_as: Effects report
    paths: [out/report/]
    reports:
      junit: out/report/junit.xml
