package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"time"
)

// archiveEntry is a file in an archive. Its mode is explicit, so that a release built on Windows is identical.
type archiveEntry struct {
	name    string
	content []byte
	mode    fs.FileMode
}

const (
	regularFileMode    = 0o644
	executableFileMode = 0o755
)

func writeZip(w io.Writer, rootDirectory string, entries []archiveEntry) error {
	archive := zip.NewWriter(w)
	for _, e := range entries {
		header := &zip.FileHeader{Name: rootDirectory + "/" + e.name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(e.mode)
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(e.content)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func writeTarball(w io.Writer, rootDirectory string, entries []archiveEntry) error {
	gzipWriter := gzip.NewWriter(w)
	archive := tar.NewWriter(gzipWriter)
	for _, e := range entries {
		err := archive.WriteHeader(&tar.Header{
			Name: rootDirectory + "/" + e.name, Size: int64(len(e.content)), Mode: int64(e.mode), ModTime: time.Now().Truncate(time.Second),
		})
		if err == nil {
			_, err = archive.Write(e.content)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), gzipWriter.Close())
}
