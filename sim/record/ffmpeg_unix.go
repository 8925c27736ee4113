//go:build unix

package record

import "syscall"

func newProcessAttributes() *syscall.SysProcAttr { return nil }
