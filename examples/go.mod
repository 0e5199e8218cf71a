module github.com/errclasslint/errclasslint/examples

go 1.26.0
