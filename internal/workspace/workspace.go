package workspace

import (
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// A Workspace is the main modules that the go command sees from one directory:
// those of a go.work file, or else the enclosing module, or none.
type Workspace struct {
	Main []Module
	// Replacements are the directories that stand in for required modules.
	Replacements []Module
}

// A Module is what a go.mod file says.
type Module struct {
	Dir      string
	Path     string
	Requires []string // module paths
}

// Load reads the workspace of dir. The gowork is the value of $GOWORK.
// A file that cannot be read is left out: the go command reports those better.
func Load(dir, gowork string) Workspace {
	if gowork == "" || gowork == "auto" {
		gowork = Enclosing(dir, "go.work")
	}
	var w Workspace
	if gowork == "" || gowork == "off" {
		if gomod := Enclosing(dir, "go.mod"); gomod != "" {
			w.addMain(filepath.Dir(gomod))
		}
	} else if work, err := parse(gowork, modfile.ParseWork); err == nil {
		for _, use := range work.Use {
			w.addMain(resolve(filepath.Dir(gowork), use.Path))
		}
		w.addReplacements(filepath.Dir(gowork), work.Replace)
	}
	return w
}

// HasMain reports whether the module in dir is a main module.
func (w Workspace) HasMain(dir string) bool {
	info, err := os.Stat(dir)
	return err == nil && slices.ContainsFunc(w.Main, func(m Module) bool {
		main, err := os.Stat(m.Dir)
		return err == nil && os.SameFile(info, main)
	})
}

// Requirements lists, in a stable order, each main module and each requirement
// of a module on disk, for the module paths that keep accepts.
func (w Workspace) Requirements(keep func(module string) bool) []string {
	var lines []string
	for _, m := range w.Main {
		if keep(m.Path) {
			lines = append(lines, "main "+m.Path)
		}
	}
	for _, m := range slices.Concat(w.Main, w.Replacements) {
		for _, required := range m.Requires {
			if keep(required) {
				lines = append(lines, m.Path+" requires "+required)
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func (w *Workspace) addMain(dir string) {
	if module, replaces, ok := readModule(dir); ok {
		w.Main = append(w.Main, module)
		w.addReplacements(dir, replaces)
	}
}

func (w *Workspace) addReplacements(dir string, replaces []*modfile.Replace) {
	for _, replace := range replaces {
		if replace.New.Version != "" {
			continue
		}
		if module, _, ok := readModule(resolve(dir, replace.New.Path)); ok {
			w.Replacements = append(w.Replacements, module)
		}
	}
}

func readModule(dir string) (Module, []*modfile.Replace, bool) {
	file, err := parse(filepath.Join(dir, "go.mod"), modfile.Parse)
	if err != nil || file.Module == nil {
		return Module{}, nil, false
	}
	module := Module{Dir: dir, Path: file.Module.Mod.Path}
	for _, require := range file.Require {
		module.Requires = append(module.Requires, require.Mod.Path)
	}
	return module, file.Replace, true
}

func parse[File modfile.File | modfile.WorkFile](name string, parser func(string, []byte, modfile.VersionFixer) (*File, error)) (*File, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return parser(name, data, nil)
}

func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
