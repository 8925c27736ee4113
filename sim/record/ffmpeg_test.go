//go:build unix

package record

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The top-level boxes of a minimal MP4, as printf formats.
const (
	mockIndexBox = `\000\000\000\011moovx`
	mockDataBox  = `\000\000\000\011mdatx`
)

// hideInstalledFFmpeg empties the search path, and returns a directory on the PATH and a package manager's directory.
func hideInstalledFFmpeg(t *testing.T) (pathDirectory, packageDirectory string) {
	t.Helper()
	pathDirectory, packageDirectory = t.TempDir(), t.TempDir()
	t.Setenv("PATH", pathDirectory)
	originalDirectories := packageManagerDirectories
	packageManagerDirectories = []string{packageDirectory}
	t.Cleanup(func() { packageManagerDirectories = originalDirectories })
	return pathDirectory, packageDirectory
}

// writeMockFFmpeg writes an ffmpeg that lists encoderNames or else consumes its input and runs script, with $output set.
func writeMockFFmpeg(t *testing.T, directory, encoderNames, script string) string {
	t.Helper()
	path := filepath.Join(directory, "ffmpeg")
	content := "#!/bin/sh\nfor last; do :; done\nif [ \"$last\" = -encoders ]; then echo " + encoderNames + "; exit; fi\n" +
		"output=${last#file:}\ncommand -p cat >/dev/null\n" + script + "\n"
	if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func writeShortMP4(t *testing.T, path string) error {
	t.Helper()
	options := newShortOptions()
	options.DurationSeconds, options.HoldSeconds = 0.1, 0
	return newTestRecording(t, newExperiment(t, "steps=2"), path, options).WriteOutput(t.Context(), path)
}

func TestMissingOrFailingFFmpegKeepsExistingFile(t *testing.T) {
	pathDirectory, _ := hideInstalledFFmpeg(t)
	path := createExistingFile(t, "x.mp4")
	if err := writeShortMP4(t, path); !errors.Is(err, ErrNoFFmpeg) {
		t.Errorf("without ffmpeg: error = %v", err)
	}
	for _, testCase := range []struct{ encoderNames, script, expected string }{
		{"libx264", `echo half > "$output"; echo 'mock failure' >&2; exit 1`, "ffmpeg stopped (mock failure)"},
		{"libx264", `echo 'disk full' >&2`, "ffmpeg failed (disk full)"},
		{"libx264", "", "no complete video"},
		{"libx264", `printf '` + mockDataBox + `' > "$output"`, "no complete video"},
		{"libx264", `printf '` + mockIndexBox + `\000\000\001\000mdatx' > "$output"`, "no complete video"},
		{"mpeg4 libx264rgb", "", "none of the H.264 encoders libx264, libopenh264"},
	} {
		writeMockFFmpeg(t, pathDirectory, testCase.encoderNames, testCase.script)
		if err := writeShortMP4(t, path); err == nil || !strings.Contains(err.Error(), testCase.expected) {
			t.Errorf("%+v: error = %v", testCase, err)
		}
		assertDirectoryUnchanged(t, path)
	}
}

func TestMP4UsesPreferredAvailableEncoder(t *testing.T) {
	pathDirectory, _ := hideInstalledFFmpeg(t)
	for encoderNames, expected := range map[string]string{
		"h264_mf libopenh264 libx264": "libx264", "h264_mf libopenh264": "libopenh264", "mpeg4 h264_videotoolbox": "h264_videotoolbox",
		"h264_nvenc h264_mf": "h264_mf",
	} {
		mockPath := writeMockFFmpeg(t, pathDirectory, encoderNames,
			`echo "$@" > "$0.arguments"; printf '`+mockIndexBox+mockDataBox+`' > "$output"`)
		if err := writeShortMP4(t, filepath.Join(t.TempDir(), "x.mp4")); err != nil {
			t.Fatal(err)
		}
		arguments := string(readFile(t, mockPath+".arguments"))
		if !strings.Contains(arguments, "-c:v "+expected+" ") || strings.Contains(arguments, "-crf") != (expected == "libx264") {
			t.Errorf("with %s: arguments = %s; expected those of %s", encoderNames, arguments, expected)
		}
	}
}

func TestFFmpegSearchOrder(t *testing.T) {
	pathDirectory, packageDirectory := hideInstalledFFmpeg(t)
	executablePath, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := findFFmpeg(); err == nil {
		t.Skip("an ffmpeg is installed beside the test executable")
	}
	for _, directory := range []string{packageDirectory, filepath.Dir(executablePath), pathDirectory} { // by increasing priority
		expected := writeMockFFmpeg(t, directory, "", "")
		t.Cleanup(func() { _ = os.Remove(expected) })
		if actual, err := findFFmpeg(); actual != expected {
			t.Errorf("path = %q, error = %v; expected %q", actual, err, expected)
		}
	}
}
