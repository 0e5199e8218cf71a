# `golangci-lint custom` reads this file and builds ./custom-gcl.
version: v2.16.0
plugins:
  - module: github.com/errclasslint/errclasslint
    import: github.com/errclasslint/errclasslint/golangci
    path: ../errclasslint # your clone
