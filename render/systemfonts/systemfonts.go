// Package systemfonts finds characters in the fonts that are installed on a desktop machine.
package systemfonts

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// preferredFamilies are tried first, because they resemble the embedded fonts and have Chinese glyph forms.
var preferredFamilies = []string{
	"Noto Sans CJK SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", fontscan.SansSerif,
}

var getFontMap = sync.OnceValue(func() *fontscan.FontMap {
	fontMap := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	cacheDirectory, err := os.UserCacheDir()
	if err == nil {
		// After an error the map is empty, and the characters are reported as missing.
		_ = fontMap.UseSystemFonts(filepath.Join(cacheDirectory, "selforg"))
	}
	fontMap.SetQuery(fontscan.Query{Families: preferredFamilies})
	return fontMap
})

// FindFace is a render.FaceFinder. Its first call indexes the installed fonts, and keeps the index in the user's cache directory.
func FindFace(r rune, script language.Script) *font.Face {
	fontMap := getFontMap()
	fontMap.SetScript(script)
	return fontMap.ResolveFace(r)
}
