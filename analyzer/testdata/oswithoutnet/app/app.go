// Package app joins origins and classifiers of other packages, so the findings stand at its calls.
package app

import (
	"errors"
	"syscall"

	"example.com/fixtures/oswithoutnet/job"
	"example.com/fixtures/oswithoutnet/status"
	"example.com/fixtures/oswithoutnet/summary"
	"github.com/errclasslint/errclasslint/classifier"
)

func Pull(j *job.Job) string {
	return summary.Of(j.Pull()) // want
}

func Store(j *job.Job) string { return summary.Of(j.Store()) }

func PullCarefully(j *job.Job) string { return summary.Careful(j.Pull()) }

func PullAndLog(j *job.Job) {
	summary.Log(j.Pull()) // want
}

func PullThroughTwoPackages(j *job.Job) string {
	return status.Line(j.Pull()) // want
}

func StoreThroughTwoPackages(j *job.Job) string { return status.Line(j.Store()) }

func Field(name string) string {
	return summary.Of(job.Start(name).Err) // want
}

func Guarded(j *job.Job) string {
	if err := j.Pull(); !classifier.IsNetwork(err) {
		return summary.Of(err)
	}
	return "offline"
}

func OwnArm(j *job.Job) string {
	if errors.As(j.Pull(), new(syscall.Errno)) { // want
		return "disk"
	}
	return "other"
}
