package record

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// newProcessAttributes prevents the console window that Windows opens for a console program started by a GUI program.
func newProcessAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
