package files_test

import (
	"io/fs"
	"os"
)

func InExternalTest(path string) bool { return os.Remove(path) == fs.ErrNotExist }
