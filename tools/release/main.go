// Command release builds the release archives and their checksums. Run "go run ./tools/release -version 1.0.0" from the
// repository root.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"selforg/internal/atomicfile"
)

// buildTarget is a platform, as GOOS and GOARCH.
type buildTarget struct{ os, arch string }

const defaultTargets = "windows/amd64,darwin/amd64,darwin/arm64,linux/amd64,linux/arm64"

func main() {
	version := flag.String("version", "", "the version, like 1.0.0")
	outputDirectory := flag.String("o", "dist", "the output directory for the archives")
	targets := flag.String("targets", defaultTargets, "the platforms to build for")
	flag.Parse()
	log.SetFlags(0)
	if !regexp.MustCompile(`^\d+\.\d+\.\d+[\w.-]*$`).MatchString(*version) {
		log.Fatalf("-version %q is invalid: expected a version such as 1.0.0", *version)
	}
	if err := buildRelease(*version, *outputDirectory, strings.Split(*targets, ",")); err != nil {
		log.Fatal(err)
	}
}

func buildRelease(version, outputDirectory string, platforms []string) error {
	if err := os.MkdirAll(outputDirectory, 0o777); err != nil {
		return err
	}
	var checksums strings.Builder
	for _, platform := range platforms {
		var t buildTarget
		t.os, t.arch, _ = strings.Cut(platform, "/")
		entries, err := t.collectArchiveEntries(version)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		rootDirectory := fmt.Sprintf("selforg-%s-%s-%s", version, strings.Replace(t.os, "darwin", "macos", 1), t.arch)
		archiveName, writeArchive := rootDirectory+".zip", writeZip
		if t.os == "linux" {
			archiveName, writeArchive = rootDirectory+".tar.gz", writeTarball
		}
		hasher := sha256.New()
		archivePath := filepath.Join(outputDirectory, archiveName)
		writeContent := func(w io.Writer) error { return writeArchive(io.MultiWriter(w, hasher), rootDirectory, entries) }
		if err := atomicfile.WriteFile(archivePath, writeContent); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", hasher.Sum(nil), archiveName)
		log.Print("wrote ", archivePath)
	}
	return os.WriteFile(filepath.Join(outputDirectory, "SHA256SUMS"), []byte(checksums.String()), 0o666)
}

// runGoCommand runs go with args for the target platform and returns its standard output.
func (t buildTarget) runGoCommand(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.os, "GOARCH="+t.arch), os.Stderr
	output, err := command.Output()
	return strings.TrimSpace(string(output)), err
}

func (t buildTarget) buildExecutable(version string) ([]byte, error) {
	tempDirectory, err := os.MkdirTemp("", "selforg-release")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(tempDirectory) }()
	executablePath := filepath.Join(tempDirectory, "selforg")
	linkerFlags := "-s -w -X selforg/sim/cli.Release=" + version
	if _, err := t.runGoCommand("build", "-trimpath", "-ldflags", linkerFlags, "-o", executablePath, "."); err != nil {
		return nil, err
	}
	return os.ReadFile(executablePath)
}
