module github.com/errclasslint/errclasslint/e2e

go 1.26.0

require github.com/haya14busa/go-sarif v0.0.0-20240630170108-a3ba8d79599f
