# For the binary of integration/golangci, which has the plugin. .ci/run runs it
# in every module.
version: "2"

run:
  relative-path-mode: cfg

linters:
  default: standard
  enable:
    - errclasslint
    - copyloopvar
    - gocheckcompilerdirectives
    - intrange
    - nolintlint
    - unconvert
    - usetesting
    - wastedassign
  settings:
    custom:
      errclasslint:
        type: module
        description: Reports error classifiers that send network failures the wrong way.
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # unchecked Close, Remove and printing
    rules:
      - path: (^|/)faulty/ # faulty on purpose; tests assert their findings
        linters: [errclasslint]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
