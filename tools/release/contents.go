package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"selforg/sim/app"
)

// collectArchiveEntries builds the executable and returns all files of the target's archive.
func (t buildTarget) collectArchiveEntries(version string) ([]archiveEntry, error) {
	executable, err := t.buildExecutable(version)
	if err != nil {
		return nil, err
	}
	licenses, err := t.collectLibraryLicenses()
	if err != nil {
		return nil, err
	}
	entries := []archiveEntry{{"LIBRARIES.txt", licenses, regularFileMode}}
	for _, path := range []string{"LICENSE", "NOTICE.md", "assets/fonts/OFL.txt"} {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		entries = append(entries, archiveEntry{filepath.Base(path), content, regularFileMode})
	}
	switch t.os {
	case "windows":
		return append(entries, archiveEntry{"selforg.exe", executable, executableFileMode}), nil
	case "darwin":
		icon, err := encodeAppleIcon()
		return append(entries,
			archiveEntry{"Selforg.app/Contents/MacOS/selforg", executable, executableFileMode},
			archiveEntry{"Selforg.app/Contents/Info.plist", fmt.Appendf(nil, infoPlistTemplate, version), regularFileMode},
			archiveEntry{"Selforg.app/Contents/Resources/selforg.icns", icon, regularFileMode},
		), err
	default:
		return append(entries, archiveEntry{"selforg", executable, executableFileMode}), nil
	}
}

var licenseFilePattern = regexp.MustCompile(`(?i)^(licen[sc]e|unlicense|copying|notice)`)

// collectLibraryLicenses concatenates the license files of every module that is linked into the target's executable.
func (t buildTarget) collectLibraryLicenses() ([]byte, error) {
	moduleList, err := t.runGoCommand("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", ".")
	if err != nil {
		return nil, err
	}
	// The path of Go's license file differs between distributions.
	text := bytes.NewBufferString("Go's runtime and standard library are under the same license as golang.org/x/text, below.\n\n")
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(moduleList, "\n"))) {
		module, moduleDirectory, _ := strings.Cut(line, " ")
		licensePaths, _ := filepath.Glob(filepath.Join(moduleDirectory, "*"))
		licensePaths = slices.DeleteFunc(licensePaths, func(path string) bool {
			return !licenseFilePattern.MatchString(filepath.Base(path))
		})
		if len(licensePaths) == 0 {
			return nil, fmt.Errorf("%s has no license file", module)
		}
		for _, path := range licensePaths {
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(text, "==== %s: %s ====\n\n%s\n", module, filepath.Base(path), content)
		}
	}
	return text.Bytes(), nil
}

// encodeAppleIcon returns an .icns file. Each chunk has a 4-byte tag, a 4-byte length that includes these 8 bytes, and a body.
func encodeAppleIcon() ([]byte, error) {
	encodeChunk := func(tag string, body []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(tag), uint32(8+len(body))), body...)
	}
	var pngBuffer bytes.Buffer
	err := png.Encode(&pngBuffer, app.DrawIcon(512))
	return encodeChunk("icns", encodeChunk("ic09", pngBuffer.Bytes())), err
}

const infoPlistTemplate = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>CFBundleName</key><string>Selforg</string>
	<key>CFBundleIdentifier</key><string>selforg.simulator</string>
	<key>CFBundleExecutable</key><string>selforg</string>
	<key>CFBundleIconFile</key><string>selforg</string>
	<key>CFBundlePackageType</key><string>APPL</string>
	<key>CFBundleShortVersionString</key><string>%[1]s</string>
	<key>CFBundleVersion</key><string>%[1]s</string>
	<key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
`
