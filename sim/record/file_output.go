//go:build !js

package record

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"sync"

	"selforg/internal/atomicfile"
	"selforg/internal/i18n"
)

// WriteOutput writes the recording to path. On failure or cancellation, the file system is unchanged.
func (r *Recording) WriteOutput(ctx context.Context, path string) error {
	if r.format == FrameSequence {
		return r.writeFrameFiles(ctx, path)
	}
	return r.writeFile(ctx, path, (*atomicfile.TempFile).CommitFile)
}

// ListOutputPaths returns every path that WriteOutput may write for path.
func (r *Recording) ListOutputPaths(path string) []string {
	if r.format != FrameSequence {
		return []string{path}
	}
	lastFrame := r.GetFrameCount() - 1
	paths := make([]string, lastFrame+r.getFrameRepeatCount(lastFrame))
	for i := range paths {
		paths[i] = FormatFramePath(path, i)
	}
	return paths
}

// WriteUniqueFile is WriteOutput for a single file without overwriting: if path exists, it appends a number to the name.
func (r *Recording) WriteUniqueFile(ctx context.Context, path string) (writtenPath string, err error) {
	err = r.writeFile(ctx, atomicfile.FindUnusedPath(path), func(tempFile *atomicfile.TempFile) (err error) {
		writtenPath, err = tempFile.CommitWithUniqueName(path)
		return err
	})
	return writtenPath, err
}

func (r *Recording) writeFile(ctx context.Context, path string, commitFile func(*atomicfile.TempFile) error) error {
	tempFile, err := atomicfile.NewTempFile(path)
	if err != nil {
		return err
	}
	defer tempFile.DiscardFile()
	if r.format == MP4 {
		err = r.writeMP4(ctx, tempFile)
	} else {
		err = tempFile.WriteContent(func(w io.Writer) error { return r.WriteContent(ctx, w) })
	}
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	return commitFile(tempFile)
}

// writeFrameFiles writes all frames to temporary files before it commits any.
func (r *Recording) writeFrameFiles(ctx context.Context, pattern string) error {
	var mutex sync.Mutex
	tempFiles := map[int]*atomicfile.TempFile{} // by frame index
	createdDirectories := listMissingDirectories(filepath.Dir(pattern))
	defer func() {
		for _, tempFile := range tempFiles {
			tempFile.DiscardFile()
		}
		for _, directory := range createdDirectories {
			_ = os.Remove(directory) // removes only empty directories
		}
	}()
	if err := os.MkdirAll(filepath.Dir(pattern), 0o777); err != nil {
		return i18n.Errorf("cannot make the folder for %s: %w", pattern, err)
	}
	err := r.WriteFrameSequence(ctx, func(frameIndex int, content []byte) error {
		tempFile, err := atomicfile.NewTempFile(FormatFramePath(pattern, frameIndex))
		if err != nil {
			return err
		}
		mutex.Lock()
		tempFiles[frameIndex] = tempFile
		mutex.Unlock()
		return tempFile.WriteContent(func(w io.Writer) error {
			_, err := w.Write(content)
			return err
		})
	})
	if err != nil {
		return err
	}
	for frameIndex := range len(tempFiles) {
		if err := tempFiles[frameIndex].CommitFile(); err != nil {
			return err
		}
	}
	if nextPath := FormatFramePath(pattern, len(tempFiles)); atomicfile.PathExists(nextPath) {
		r.Notices = append(r.Notices, i18n.Sprintf("this recording ends before %s, which is left from an earlier one", nextPath))
	}
	return nil
}

// listMissingDirectories returns directory and its ancestors that do not exist, innermost first.
func listMissingDirectories(directory string) (missingDirectories []string) {
	for !atomicfile.PathExists(directory) && directory != filepath.Dir(directory) {
		missingDirectories = append(missingDirectories, directory)
		directory = filepath.Dir(directory)
	}
	return missingDirectories
}
