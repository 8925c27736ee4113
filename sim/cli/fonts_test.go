package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"

	"selforg/render"
	"selforg/scenes"
)

const fontTestdataDirectory = "../../render/systemfonts/testdata"

// recordCJKLabels records labels in Japanese, Korean and Traditional Chinese, and returns the file's content and the notices.
func recordCJKLabels(t *testing.T, extension string) (content []byte, notices string) {
	t.Helper()
	var stderr strings.Builder
	outputPath := filepath.Join(t.TempDir(), "labels"+extension)
	args := []string{
		"record", "som", "--lang", "en", "--data", filepath.Join(fontTestdataDirectory, "labels-cjk.csv"), "--panels", "labels",
		"--steps", "300", "--size", "640x360", "--duration", "0.2s", "-o", outputPath,
	}
	exitCode := RunCommandLine(scenes.All, args, &stderr, &stderr)
	content, err := os.ReadFile(outputPath)
	if exitCode != exitSuccess || err != nil {
		t.Fatalf("exitCode = %d, error %v: %s", exitCode, err, &stderr)
	}
	return content, stderr.String()
}

func TestRecordUsesFallbackFontOrNamesMissingCharacters(t *testing.T) {
	fontContent, _ := os.ReadFile(filepath.Join(fontTestdataDirectory, "NotoSansCJK-labels.otf"))
	face, err := font.ParseTTF(bytes.NewReader(fontContent))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { render.SetFallbackFonts(nil) })
	for _, extension := range []string{".png", ".gif", ".svg", ".pdf"} {
		render.SetFallbackFonts(nil)
		contentWithBoxes, notices := recordCJKLabels(t, extension)
		namedCount := 0
		for _, r := range "いぬねこ고양이토끼貓雞" {
			namedCount += strings.Count(notices, fmt.Sprintf("U+%04X %c", r, r))
		}
		if namedCount != 8 || strings.Count(notices, "and 3 more") != 1 {
			t.Errorf("%s: notices = %q, expected one that names 8 of 11 characters", extension, notices)
		}

		render.SetFallbackFonts(func(rune, language.Script) *font.Face { return face })
		content, notices := recordCJKLabels(t, extension)
		if strings.Contains(notices, "U+") || len(content) == len(contentWithBoxes) {
			t.Errorf("%s: notices = %q and %d bytes with a fallback font, expected no notice and other glyphs",
				extension, notices, len(content))
		}
	}
}
