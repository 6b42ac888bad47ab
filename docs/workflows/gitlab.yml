# Copy into .gitlab-ci.yml
effects:
  image: golang:latest
  timeout: 15m
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0" # the base may be any number of commits back
  script:
    # A merged-results pipeline has the target branch merged in, and says which commit of it.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - go install github.com/fxbake/fxbake@latest || exit 2
    - if git grep -q filter=lfs HEAD "$base" -- '*.gitattributes'; then
        git lfs version || (apt-get update && apt-get install -y git-lfs) || exit 2;
        git lfs install --local --skip-repo && git lfs fetch origin "$base" && git lfs pull || exit 2;
      fi
    - fxbake diff --git "$base"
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
