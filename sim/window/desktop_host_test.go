package window

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"selforg/scenes"
	"selforg/sim/host"
	"selforg/sim/host/hosttest"
)

func TestDesktopHostConforms(t *testing.T) {
	hosttest.RunConformanceTests(t, scenes.All, func(t *testing.T) host.Host { return desktopHost{host.Directories{Default: t.TempDir()}} })
}

func TestDirectoriesFollowEnvironment(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("XDG_CONFIG_HOME applies only to Linux")
	}
	homeDirectory := t.TempDir()
	t.Setenv("HOME", homeDirectory)
	t.Setenv("XDG_CONFIG_HOME", filepath.Join(homeDirectory, "config"))
	t.Chdir("/")
	expected := host.Directories{State: filepath.Join(homeDirectory, "config", "selforg"), Home: homeDirectory, Default: homeDirectory}
	h := NewDesktopHost()
	if actual := h.GetDirectories(); actual != expected || !host.IsDirectory(h, actual.State) {
		t.Errorf("directories = %+v, expected %+v with an existing state directory", actual, expected)
	}

	filePath := filepath.Join(homeDirectory, "file")
	if err := os.WriteFile(filePath, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_CONFIG_HOME", filePath)
	if stateDirectory := NewDesktopHost().GetDirectories().State; stateDirectory != "" {
		t.Errorf("stateDirectory = %q below a regular file, expected none", stateDirectory)
	}
}

func TestDriveMaskBecomesRootDirectories(t *testing.T) {
	if actual, expected := formatDriveRoots(1|1<<2|1<<25), []string{`A:\`, `C:\`, `Z:\`}; !slices.Equal(actual, expected) {
		t.Errorf("roots = %q, expected %q", actual, expected)
	}
}
