package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// A process that is killed leaves its temporary files behind. Their names identify the owner, so that a later process can remove
// them without disturbing a running one.

// maxForeignFileAge is the age at which a temporary file is stale if its owner is not a process of this host.
const maxForeignFileAge = 24 * time.Hour

// tempNamePattern captures the host ID and the process ID, if the name has them.
var tempNamePattern = regexp.MustCompile(`^\.selforg-(?:([0-9a-f]{8})-(\d+)-)?[A-Z2-7]{10}\.part$`)

func formatTempName(hostID string, processID int) string {
	return fmt.Sprintf(".selforg-%s-%d-%s.part", hostID, processID, rand.Text()[:10])
}

// getHostID distinguishes the hosts that share a network directory.
var getHostID = sync.OnceValue(func() string {
	hostname, _ := os.Hostname()
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(hostname)))
})

// scannedDirectories is the set of directories that removeStaleFilesOnce has listed.
var scannedDirectories sync.Map

// removeStaleFilesOnce removes the stale temporary files in directory. Later calls do nothing, since a frame sequence would
// otherwise list its directory for every frame.
func removeStaleFilesOnce(directory string) {
	absolutePath, _ := filepath.Abs(directory)
	if _, isScanned := scannedDirectories.LoadOrStore(absolutePath, true); isScanned {
		return
	}
	entries, _ := os.ReadDir(directory) // a failed cleanup must not fail the write
	for _, entry := range entries {
		if isStale(entry) {
			_ = os.Remove(filepath.Join(directory, entry.Name()))
		}
	}
}

func isStale(entry fs.DirEntry) bool {
	match := tempNamePattern.FindStringSubmatch(entry.Name())
	if match == nil || !entry.Type().IsRegular() {
		return false
	}
	if processID, err := strconv.Atoi(match[2]); err == nil && match[1] == getHostID() {
		return !isProcessRunning(processID)
	}
	info, err := entry.Info()
	return err == nil && time.Since(info.ModTime()) > maxForeignFileAge
}

func isProcessRunning(processID int) bool {
	process, err := os.FindProcess(processID) // fails only on Windows
	if err != nil {
		return errors.Is(err, fs.ErrPermission)
	}
	defer func() { _ = process.Release() }()
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
