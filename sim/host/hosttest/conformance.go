package hosttest

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"

	"selforg/internal/experiment"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/host"
	"selforg/sim/record"
)

// RunConformanceTests checks the contracts of host.Host. Each call of newHost must return a host with an empty default directory.
func RunConformanceTests(t *testing.T, scenes sceneview.Catalog, newHost func(*testing.T) host.Host) {
	t.Run("WriteFile", func(t *testing.T) { testWriteFile(t, newHost(t)) })
	t.Run("RenameFile", func(t *testing.T) { testRenameFile(t, newHost(t)) })
	t.Run("RemoveFile", func(t *testing.T) { testRemoveFile(t, newHost(t)) })
	t.Run("WriteRecording", func(t *testing.T) { testWriteRecording(t, newHost(t), scenes) })
	t.Run("StartTask", func(t *testing.T) {
		h, done := newHost(t), make(chan struct{})
		h.StartTask(func() {
			h.YieldTask()
			close(done)
		})
		<-done
	})
}

// WriteTestFile writes content to fileName in the default directory of files, and returns its path.
func WriteTestFile(t testing.TB, files host.FileSystem, fileName, content string) string {
	t.Helper()
	path := filepath.Join(files.GetDirectories().Default, fileName)
	if err := host.WriteBytes(files, path, []byte(content)); err != nil {
		t.Fatal(err)
	}
	return path
}

// AssertFileNames fails the test unless the default directory of files holds exactly the expected names, in order.
func AssertFileNames(t testing.TB, files host.FileSystem, expected ...string) {
	t.Helper()
	entries, err := files.ReadDirectory(files.GetDirectories().Default)
	var actual []string
	for _, entry := range entries {
		actual = append(actual, entry.Name())
	}
	if err != nil || !slices.Equal(actual, expected) {
		t.Errorf("file names = %q (error %v), expected %q", actual, err, expected)
	}
}

func assertContentPrefix(t *testing.T, files host.FileSystem, path, expected string) {
	t.Helper()
	if actual, err := files.ReadFile(path); err != nil || !bytes.HasPrefix(actual, []byte(expected)) {
		t.Errorf("%s starts with %.20q (error %v), expected %q", path, actual, err, expected)
	}
}

func testWriteFile(t *testing.T, files host.FileSystem) {
	path := WriteTestFile(t, files, "a.txt", "old")
	injectedErr := errors.New("injected")
	err := files.WriteFile(path, func(w io.Writer) error {
		_, _ = io.WriteString(w, "partial")
		return injectedErr
	})
	if !errors.Is(err, injectedErr) {
		t.Errorf("WriteFile returned %v, expected the error of writeContent", err)
	}
	assertContentPrefix(t, files, path, "old")
	directory := filepath.Dir(path)
	if host.WriteBytes(files, filepath.Join(directory, "missing", "b.txt"), nil) == nil {
		t.Error("WriteFile succeeded in a missing directory")
	}
	AssertFileNames(t, files, "a.txt")
	if !host.IsDirectory(files, directory) || host.IsDirectory(files, path) || host.IsDirectory(files, "") {
		t.Errorf("IsDirectory must be true for %s, and false for %s and the empty path", directory, path)
	}
}

func testRenameFile(t *testing.T, files host.FileSystem) {
	oldPath, newPath := WriteTestFile(t, files, "a.txt", "moved"), WriteTestFile(t, files, "b.txt", "replaced")
	if err := files.RenameFile(oldPath, newPath); err != nil {
		t.Fatal(err)
	}
	if files.PathExists(oldPath) || files.RenameFile(oldPath, newPath) == nil {
		t.Errorf("%s still exists after RenameFile", oldPath)
	}
	assertContentPrefix(t, files, newPath, "moved")
}

func testRemoveFile(t *testing.T, files host.FileSystem) {
	path := WriteTestFile(t, files, "a.txt", "")
	WriteTestFile(t, files, "b.txt", "")
	if err := files.RemoveFile(path); err != nil {
		t.Fatal(err)
	}
	AssertFileNames(t, files, "b.txt")
	if err := files.RemoveFile(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the second RemoveFile returned %v, expected fs.ErrNotExist", err)
	}
}

func testWriteRecording(t *testing.T, h host.Host, scenes sceneview.Catalog) {
	writeRecording := func(ctx context.Context, format record.Format, path string, useUnusedPath bool) (string, error) {
		options := record.NewDefaultOptions()
		options.Size = record.Size{Width: 320, Height: 180}
		options.LastStep, options.DurationSeconds, options.HoldSeconds = 10, 0.2, 0
		recording, err := record.NewRecording(scenes, experiment.NewSingleRun(scenes[0].GetDefaultSettings()), format, options)
		if err != nil {
			t.Fatal(err)
		}
		return h.WriteRecording(ctx, recording, path, useUnusedPath)
	}
	existingPath := WriteTestFile(t, h, "a.gif", "old")
	framePattern := filepath.Join(filepath.Dir(existingPath), "frames", "%04d.png")

	canceledCtx, cancel := context.WithCancel(t.Context())
	cancel()
	for format, path := range map[record.Format]string{record.GIF: existingPath, record.FrameSequence: framePattern} {
		if _, err := writeRecording(canceledCtx, format, path, false); !errors.Is(err, context.Canceled) {
			t.Errorf("a canceled recording in format %s returned %v", format, err)
		}
	}
	AssertFileNames(t, h, "a.gif")

	writtenPath, gifErr := writeRecording(t.Context(), record.GIF, existingPath, true)
	_, framesErr := writeRecording(t.Context(), record.FrameSequence, framePattern, false)
	if err := errors.Join(gifErr, framesErr); err != nil {
		t.Fatal(err)
	}
	AssertFileNames(t, h, "a-2.gif", "a.gif", "frames")
	assertContentPrefix(t, h, existingPath, "old")
	assertContentPrefix(t, h, writtenPath, "GIF89a")
	assertContentPrefix(t, h, record.FormatFramePath(framePattern, 1), "\x89PNG")
}
