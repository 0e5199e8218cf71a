package rewrite

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// A Journal writes changes and can take them back. The zero value is ready to use.
type Journal struct {
	originals map[string][]byte
}

// Write replaces each changed file atomically, keeping its mode.
func (j *Journal) Write(changes []Change) error {
	if j.originals == nil {
		j.originals = make(map[string][]byte)
	}
	for _, change := range changes {
		if err := replace(change.File, change.New); err != nil {
			return err
		}
		if _, seen := j.originals[change.File]; !seen {
			j.originals[change.File] = change.Old
		}
	}
	return nil
}

// Files returns the number of files written.
func (j *Journal) Files() int { return len(j.originals) }

// Undo puts back what each file held before its first change.
func (j *Journal) Undo() error {
	var errs []error
	for file, content := range j.originals {
		errs = append(errs, replace(file, content))
	}
	return errors.Join(errs...)
}

// replace writes through a symbolic link, which a rename would turn into a file.
func replace(file string, content []byte) error {
	target, err := filepath.EvalSymlinks(file)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	return atomicwriter.WriteFile(target, content, info.Mode().Perm())
}
