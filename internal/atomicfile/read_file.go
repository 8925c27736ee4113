package atomicfile

import (
	"os"

	"selforg/internal/i18n"
)

// MaxFileSizeBytes is the size of the largest file that ReadFile accepts.
const MaxFileSizeBytes = 1 << 30

// ReadFile returns the content of the file at path. It rejects a file larger than MaxFileSizeBytes without reading it.
func ReadFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > MaxFileSizeBytes {
		return nil, i18n.Errorf("%s is larger than %d GiB, which is the limit: keep fewer rows or columns", path, MaxFileSizeBytes>>30)
	}
	return os.ReadFile(path)
}
