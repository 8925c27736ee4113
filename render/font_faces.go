package render

import (
	"bytes"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/language"

	"selforg/assets"
)

func newFaceLoader(file string) func() *font.Face {
	return sync.OnceValue(func() *font.Face {
		face, err := font.ParseTTF(bytes.NewReader(assets.ReadFile("fonts/" + file)))
		if err != nil {
			panic(err)
		}
		return face
	})
}

var (
	interFaceLoaders = [...]func() *font.Face{
		newFaceLoader("Inter-Regular.otf"), newFaceLoader("Inter-Medium.otf"), newFaceLoader("Inter-SemiBold.otf"),
	}
	notoFaceLoaders = []func() *font.Face{
		newFaceLoader("NotoSansMath.ttf"), newFaceLoader("NotoSansScripts.ttf"), newFaceLoader("NotoSansSC.otf"),
	}
)

// FaceFinder returns the best face for r in text of the given script. The face may be nil or lack r. Calls are serialized.
type FaceFinder func(r rune, script language.Script) *font.Face

// SetFallbackFonts sets the source of the characters that the embedded fonts lack; findFace is called for no others. With nil,
// the default, text does not depend on the machine.
func SetFallbackFonts(findFace FaceFinder) {
	typesetter.Lock()
	defer typesetter.Unlock()
	typesetter.findFallbackFace = findFace
	clear(typesetter.shapedTexts)
}

// faceResolver selects the font for each rune of one text. Every font is loaded lazily.
type faceResolver struct {
	weight          FontWeight
	script          language.Script
	hasUsedFallback bool
}

func (f *faceResolver) SetScript(script language.Script) { f.script = script }

func (f *faceResolver) ResolveFace(r rune) *font.Face {
	interFace := interFaceLoaders[f.weight]()
	if _, ok := interFace.NominalGlyph(r); ok {
		return interFace
	}
	for _, getFace := range notoFaceLoaders {
		if _, ok := getFace().NominalGlyph(r); ok {
			return getFace()
		}
	}
	if typesetter.findFallbackFace != nil && unicode.IsGraphic(r) && !unicode.IsSpace(r) {
		if face := typesetter.findFallbackFace(r, f.script); face != nil && hasOutline(face, r) {
			f.hasUsedFallback = true
			return face
		}
	}
	return interFace
}

// hasOutline reports whether face has an outline for r. A color emoji font has glyphs without outlines, which would be invisible.
func hasOutline(face *font.Face, r rune) bool {
	id, hasGlyph := face.NominalGlyph(r)
	return hasGlyph && id != 0 && len(loadGlyph(face, id).Segments) > 0
}
