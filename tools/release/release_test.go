package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

func TestZipAndTarballPreserveExecutableMode(t *testing.T) {
	entries := []archiveEntry{
		{"bin/selforg", []byte("#!/bin/sh\necho ran\n"), executableFileMode}, {"LICENSE", []byte("text"), regularFileMode},
	}
	var zipBuffer, tarBuffer bytes.Buffer
	if err := writeZip(&zipBuffer, "top", entries); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(zipBuffer.Bytes()), int64(zipBuffer.Len()))
	if err != nil {
		t.Fatal(err)
	}
	if info, err := fs.Stat(archive, "top/bin/selforg"); err != nil || info.Mode() != 0o755 {
		t.Errorf("zip entry = %v (%v); expected mode 0755", info, err)
	}
	if runtime.GOOS == "windows" {
		t.Skip("unpacking the tarball needs tar and sh")
	}
	if err := writeTarball(&tarBuffer, "top", entries); err != nil {
		t.Fatal(err)
	}
	extractCommand := exec.Command("sh", "-c", "tar xzf - && top/bin/selforg && cat top/LICENSE")
	extractCommand.Dir, extractCommand.Stdin = t.TempDir(), &tarBuffer
	if output, err := extractCommand.CombinedOutput(); err != nil || string(output) != "ran\ntext" {
		t.Errorf("output after extraction = %q (%v)", output, err)
	}
}

func TestLicensesOfLinkedModulesAreCollected(t *testing.T) {
	t.Chdir("../..")
	text, err := buildTarget{runtime.GOOS, runtime.GOARCH}.collectLibraryLicenses()
	for _, expected := range []string{
		"==== golang.org/x/text: LICENSE", "The Go Authors", "==== github.com/hajimehoshi/ebiten/v2: LICENSE",
		"Apache License", "The Gonum Authors",
	} {
		if err != nil || !strings.Contains(string(text), expected) {
			t.Errorf("%q is missing (%v)", expected, err)
		}
	}
	if strings.Contains(string(text), "pgregory.net/rapid") {
		t.Error("a module that only tests use is listed")
	}
}
