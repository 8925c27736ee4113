package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadFileRejectsFileAboveSizeLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.csv")
	if err := os.WriteFile(path, []byte("x\n1\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if content, err := ReadFile(path); err != nil || string(content) != "x\n1\n" {
		t.Errorf("content = %q, error = %v; expected the written content", content, err)
	}
	if err := os.Truncate(path, MaxFileSizeBytes+1); err != nil { // creates a sparse file
		t.Fatal(err)
	}
	if _, err := ReadFile(path); err == nil || !strings.Contains(err.Error(), "larger than 1 GiB") {
		t.Errorf("error = %v; expected the size limit error", err)
	}
}
