package atomicfile

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func writeText(path, text string) error {
	return WriteFile(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func TestWriteFileFollowsSymbolicLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.MkdirAll("a/b", 0o777); err != nil {
		t.Fatal(err)
	}
	links := map[string]string{
		"dangling": "a/new", "chain": "a/b/link", "a/b/link": "../chained", "directory": "a/b", "loop": "loop", "orphan": "missing/file",
	}
	for link, target := range links {
		if err := os.Symlink(target, link); err != nil {
			t.Skip("symbolic links are unavailable:", err)
		}
	}
	for path, expectedPath := range map[string]string{"dangling": "a/new", "chain": "a/chained", "directory/link": "a/chained"} {
		err := writeText(path, path)
		if content, _ := os.ReadFile(expectedPath); err != nil || string(content) != path {
			t.Errorf("writing %s: %s contains %q, error = %v", path, expectedPath, content, err)
		}
	}
	for path, expected := range map[string]string{"loop": "form a loop", "orphan": "no folder missing"} {
		if err := writeText(path, ""); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("writing %s: error = %v; expected %q", path, err, expected)
		}
	}
	for link := range links {
		if _, err := os.Readlink(link); err != nil {
			t.Errorf("%s is no longer a link: %v", link, err)
		}
	}
}

func TestWriteFileRemovesOnlyStaleTempFiles(t *testing.T) {
	exitedProcess := exec.Command(os.Args[0], "-test.run=^$")
	if err := exitedProcess.Run(); err != nil {
		t.Fatal(err)
	}
	const week = 7 * 24 * time.Hour
	exitedID, directory := exitedProcess.Process.Pid, t.TempDir()
	files := []struct {
		name    string
		age     time.Duration
		isStale bool
	}{
		{formatTempName(getHostID(), exitedID), 0, true},
		{formatTempName(getHostID(), os.Getpid()), week, false},
		{formatTempName("00000000", exitedID), time.Hour, false},
		{formatTempName("00000000", exitedID), week, true},
		{".selforg-ABCDEFG234.part", week, true},
		{".selforg-ABCDEFG567.part", time.Hour, false},
		{".selforg-notes.part", week, false},
		{"download.part", week, false},
	}
	for _, file := range files {
		path := filepath.Join(directory, file.name)
		if err := os.WriteFile(path, nil, 0o644); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(-file.age)); err != nil {
			t.Fatal(err)
		}
	}
	if err := writeText(filepath.Join(directory, "output"), ""); err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if isRemoved := !PathExists(filepath.Join(directory, file.name)); isRemoved != file.isStale {
			t.Errorf("%s, %v old: removed = %t; expected %t", file.name, file.age, isRemoved, file.isStale)
		}
	}
}

func TestRenameErrorNamesExcelOnlyForWindowsSharingErrors(t *testing.T) {
	for _, testCase := range []struct {
		goos         string
		errno        syscall.Errno
		expectsExcel bool
	}{{"windows", 5, true}, {"windows", 32, true}, {"windows", 112, false}, {"linux", 5, false}} {
		renameErr := &os.LinkError{Op: "rename", Err: testCase.errno}
		message := (&TempFile{displayPath: "x.csv"}).WrapError(explainRenameError(testCase.goos, renameErr)).Error()
		if !strings.HasPrefix(message, "cannot write x.csv") || strings.Contains(message, "close it in Excel") != testCase.expectsExcel {
			t.Errorf("%+v: message = %q", testCase, message)
		}
	}
}
