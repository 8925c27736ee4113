package dialogs

import (
	"io/fs"
	"path/filepath"
	"slices"
	"testing"

	"selforg/sim/host"
	"selforg/sim/host/hosttest"
)

// junctionHost lists every directory as Go lists a Windows junction: irregular, and not a directory.
type junctionHost struct{ host.Host }

type junctionEntry struct{ fs.DirEntry }

func (junctionEntry) IsDir() bool       { return false }
func (junctionEntry) Type() fs.FileMode { return fs.ModeIrregular }

func (h junctionHost) ReadDirectory(path string) ([]fs.DirEntry, error) {
	entries, err := h.Host.ReadDirectory(path)
	for i, entry := range entries {
		entries[i] = junctionEntry{entry} // OneDrive's files are irregular too
	}
	return entries, err
}

func TestFilePickerEntersDrivesAndJunctions(t *testing.T) {
	d := newDriver(t, "som")
	memoryHost := d.env.Host.(*hosttest.MemoryHost)
	hosttest.WriteTestFile(t, memoryHost, "a.csv", "")
	root := memoryHost.Directories.Home
	memoryHost.Drives = []string{root, filepath.FromSlash("/ejected")}
	d.env.Host = junctionHost{memoryHost}
	picker := NewFilePicker(d.env, FilePickerOptions{Extensions: []string{".csv"}})
	d.showDialog(picker)

	d.clickControls("drive/"+root, "drive/"+memoryHost.Drives[1])
	if expected := []directoryEntry{{"documents", true}}; picker.directory != root || !slices.Equal(picker.entries, expected) ||
		picker.err == nil {
		t.Errorf("%s lists %v (error %v), expected %v in %s and an error", picker.directory, picker.entries, picker.err, expected, root)
	}
	d.clickControls("entry/documents")
	if expected := []directoryEntry{{"a.csv", false}}; !slices.Equal(picker.entries, expected) {
		t.Errorf("entries = %v, expected %v", picker.entries, expected)
	}
}
