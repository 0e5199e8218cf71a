module example.com/fixtures

go 1.26.0

require (
	github.com/errclasslint/errclasslint/classifier v0.0.0
	github.com/pkg/errors v0.0.0
	go.uber.org/multierr v0.0.0
	golang.org/x/sync v0.0.0
	golang.org/x/sys v0.0.0
)

replace (
	github.com/errclasslint/errclasslint/classifier => ./lookalike/classifier
	github.com/pkg/errors => ./lookalike/pkgerrors
	go.uber.org/multierr => ./lookalike/multierr
	golang.org/x/sync => ./lookalike/sync
	golang.org/x/sys => ./lookalike/sys
)
