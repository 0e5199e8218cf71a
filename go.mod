module github.com/errclasslint/errclasslint

go 1.26.0

require (
	github.com/golangci/plugin-module-register v0.1.2
	golang.org/x/tools v0.53.0
)
