package storage

import (
	"io"
	"strings"

	"selforg/internal/experiment"
	"selforg/sim/host"
)

const crashReportFileName = "crash" + experiment.FileExtension

// SaveCrashReport writes file to an unused path in the state directory, followed by details as a TOML comment.
// It returns that path, and whether the report was written.
func (s *Store) SaveCrashReport(file experiment.File, details string) (path string, ok bool) {
	if !s.IsPersistent() {
		return "", false
	}
	path = host.FindUnusedPath(s.host, s.getPath(crashReportFileName))
	err := s.host.WriteFile(path, func(w io.Writer) error {
		if err := file.Write(w); err != nil {
			return err
		}
		_, err := io.WriteString(w, strings.ReplaceAll("\n"+details, "\n", "\n# "))
		return err
	})
	return path, err == nil
}
