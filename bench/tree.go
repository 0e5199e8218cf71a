//go:build linux

package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// mirror copies the absolute directory dir to the same path below root, and
// links all that lies beside it and its ancestors. So a go.work above the
// module, a replacement at ../x and the rest of GOROOT are found as before.
// It returns the copy's path, free of links.
func mirror(dir, root string) (string, error) {
	if strings.HasPrefix(root, dir+"/") {
		return "", fmt.Errorf("cannot copy %s into itself: set TMPDIR to a directory outside it", dir)
	}
	if err := cloneTree(dir, filepath.Join(root, dir), copyFile); err != nil {
		return "", err
	}
	for child := dir; child != filepath.Dir(child); child = filepath.Dir(child) {
		parent := filepath.Dir(child)
		entries, err := os.ReadDir(parent)
		if err != nil {
			continue // the go command will name anything that it misses
		}
		for _, entry := range entries {
			sibling := filepath.Join(parent, entry.Name())
			if sibling == child || entry.Name() == gitDir {
				continue
			}
			if err := os.Symlink(sibling, filepath.Join(root, sibling)); err != nil {
				return "", err
			}
		}
	}
	return filepath.EvalSymlinks(filepath.Join(root, dir))
}

// gitDir is left out of copies: with it the go command would run git, which
// costs time and may write to the repository.
const gitDir = ".git"

// cloneTree rebuilds the directory from at to, with clone for each regular file.
func cloneTree(from, to string, clone func(from, to string) error) error {
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		source, target := filepath.Join(from, name), filepath.Join(to, name)
		switch {
		case entry.Name() == gitDir && entry.IsDir():
			return fs.SkipDir
		case entry.Name() == gitDir:
			return nil
		case entry.IsDir():
			return os.MkdirAll(target, 0o755)
		case entry.Type().IsRegular():
			return clone(source, target)
		case entry.Type() == fs.ModeSymlink:
			destination, err := os.Readlink(source)
			if err != nil {
				return err
			}
			return os.Symlink(destination, target)
		}
		return nil
	})
}

// copyFile keeps the modification time, since the go command does not index a
// directory that has a fresh file.
func copyFile(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.WriteFile(to, content, info.Mode().Perm()|0o200); err != nil {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}
