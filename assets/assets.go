// Package assets holds the embedded files. NOTICE.md credits them.
package assets

import (
	"embed"
	"io/fs"
)

//go:embed fonts/*.otf fonts/*.ttf data/*.csv lessons translations
var embeddedFiles embed.FS

// ReadFile returns the embedded file with the given name, such as "data/iris.csv". It panics if the file is missing, so name must
// be a constant or a result of ListFiles, never user input.
func ReadFile(name string) []byte {
	content, err := embeddedFiles.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return content
}

// ListFiles returns the sorted names of the embedded files that match the glob pattern. It panics if pattern is malformed.
func ListFiles(pattern string) []string {
	names, err := fs.Glob(embeddedFiles, pattern)
	if err != nil {
		panic(err)
	}
	return names
}
