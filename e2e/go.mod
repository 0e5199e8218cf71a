module github.com/errclasslint/errclasslint/e2e

go 1.26.0
