package platform

import (
	"fmt"
	"os"
)

func lock(path string) error {
	if err := os.Mkdir(path, 0o700); err != nil {
		return fmt.Errorf("lock: %w", err)
	}
	return nil
}

func MissingOnLinux(path string) bool { return os.IsNotExist(lock(path)) } // want
