version: "2"

linters:
  enable:
    - errclasslint
  settings:
    custom:
      errclasslint:
        type: module
        description: Reports error classifiers that send network failures the wrong way.
        # The command's flags, shown with their defaults. All are optional.
        settings:
          disable: [] # rules, such as untyped-transport
          tests: false # report in _test.go files too
          transport: [] # further transport calls, such as example.com/kv.Client
          wrapper: "" # what fixes wrap with, such as example.com/errs.Transport
          unsafe-fixes: false # let --fix make edits that may change other outcomes

# By default golangci-lint prints 50 findings a linter, three with the same
# text, and one a line.
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
