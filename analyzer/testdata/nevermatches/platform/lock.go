// Package platform has one function with a body for each platform.
package platform

import (
	"io/fs"
	"os"
)

// On Windows lock returns the errno bare, and this file builds there too.
func Missing(path string) bool { return os.IsNotExist(lock(path)) }

func MissingThroughHelper(path string) bool { return os.IsNotExist(relock(path)) }

func relock(path string) error { return lock(path) }

func Lock(path string) error { return lock(path) }

func Portable(path string) bool { return os.Remove(path) == fs.ErrNotExist } // want
