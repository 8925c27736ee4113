package app

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/sim/host"
)

// validateOutputPath returns an error if path is a file that this window has read as data, under any name.
func (a *App) validateOutputPath(path string) error {
	if slices.ContainsFunc(a.inputPaths, func(inputPath string) bool { return host.IsSameFile(a.host, inputPath, path) }) {
		return i18n.Errorf("%s was not replaced, because it is data that you imported: choose another name", path)
	}
	return nil
}
