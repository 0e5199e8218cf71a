module github.com/errclasslint/errclasslint/classifier

go 1.24
