module github.com/errclasslint/errclasslint/examples

go 1.26.0

require github.com/errclasslint/errclasslint/classifier v0.0.0

replace github.com/errclasslint/errclasslint/classifier => ../classifier
