//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	megabyte       = 1 << 20
	sampleInterval = 50 * time.Millisecond
)

// A cost is what one run of a tool and all its children used.
type cost struct {
	cpuSeconds float64 // user and system
	peakMB     float64 // resident, of all processes at one moment
	largestMB  float64 // resident, of the largest process
}

// A process is a finished command.
type process struct {
	status         int
	stdout, stderr []byte
	cost           cost
}

// runProcess runs a command to its end. Its exit status is not an error.
func runProcess(ctx context.Context, dir string, env, args []string) (process, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	// A session of its own tells the command's descendants from other processes.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGINT) }
	if err := cmd.Start(); err != nil {
		return process{}, err
	}

	exited := make(chan struct{})
	peak := make(chan int64)
	go func() { peak <- peakResident(cmd.Process.Pid, exited) }()
	err := cmd.Wait()
	close(exited)
	sampled := <-peak
	if ctx.Err() != nil {
		return process{}, context.Cause(ctx)
	}
	if _, isStatus := errors.AsType[*exec.ExitError](err); err != nil && !isStatus {
		return process{}, err
	}

	state := cmd.ProcessState
	largest := int64(state.SysUsage().(*syscall.Rusage).Maxrss) * 1024 //nolint:unconvert // int32 on 32-bit systems
	return process{
		status: state.ExitCode(),
		stdout: stdout.Bytes(),
		stderr: stderr.Bytes(),
		cost: cost{
			cpuSeconds: (state.UserTime() + state.SystemTime()).Seconds(),
			peakMB:     float64(max(sampled, largest)) / megabyte, // a short peak may fall between samples
			largestMB:  float64(largest) / megabyte,
		},
	}, nil
}

// peakResident samples a session's memory until exited is closed. The kernel
// records only the largest process, which would flatter a tool that runs many.
func peakResident(session int, exited <-chan struct{}) int64 {
	ticker := time.NewTicker(sampleInterval)
	defer ticker.Stop()
	var peak int64
	for {
		select {
		case <-exited:
			return peak
		case <-ticker.C:
			peak = max(peak, residentBytes(session))
		}
	}
}

func residentBytes(session int) int64 {
	// Fields of /proc/PID/stat, counted from the one after the command's name.
	const sessionField, residentField = 3, 21

	files, _ := filepath.Glob("/proc/[0-9]*/stat") // fails only for a bad pattern
	var pages int64
	for _, file := range files {
		stat, err := os.ReadFile(file)
		if err != nil {
			continue // it has exited
		}
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) <= residentField || fields[sessionField] != strconv.Itoa(session) {
			continue
		}
		if n, err := strconv.ParseInt(fields[residentField], 10, 64); err == nil {
			pages += n
		}
	}
	return pages * int64(os.Getpagesize())
}

// goCommand runs the go command and returns what it printed.
func goCommand(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	p, err := runProcess(ctx, dir, env, append([]string{"go"}, args...))
	if err != nil {
		return nil, err
	}
	if p.status != 0 {
		return nil, fmt.Errorf("go %s: %s", args[0], bytes.TrimSpace(p.stderr))
	}
	return p.stdout, nil
}
