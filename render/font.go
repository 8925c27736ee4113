package render

import (
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// FontWeight is the stroke thickness of a font.
type FontWeight uint8

// The font weights.
const (
	WeightRegular FontWeight = iota
	WeightMedium
	WeightBold
)

// ShapedText is an immutable string laid out as glyphs. Coordinates are in ems from the start of the baseline.
type ShapedText struct {
	String string
	Weight FontWeight
	Width  float64
	Bounds Rect // bounding box of the glyph outlines
	Glyphs []PositionedGlyph
	// MissingRunes are the characters that no font has. Each is drawn as a box.
	MissingRunes []rune
	// NeedsFallbackFont reports that the embedded fonts lack a character, whether or not a fallback font has it.
	NeedsFallbackFont bool
}

// PositionedGlyph is a glyph with its offset in a ShapedText.
type PositionedGlyph struct {
	*Glyph
	Offset Point
}

// Glyph is an outline in ems. Glyphs are interned, so equal glyphs have equal pointers.
type Glyph struct {
	Segments []PathSegment
	Bounds   Rect
}

// PathSegment is a cubic Bézier curve from the end of the previous segment to End. If IsMoveTo, it starts a contour at End.
type PathSegment struct {
	IsMoveTo    bool
	C1, C2, End Point
}

type shapeKey struct {
	text   string
	weight FontWeight
}

type glyphKey struct {
	face *font.Face
	id   font.GID
}

// typesetter shapes all text under one lock, because a face is not safe for concurrent use.
var typesetter = struct {
	sync.Mutex
	shaper           shaping.HarfbuzzShaper
	segmenter        shaping.Segmenter
	shapedTexts      map[shapeKey]*ShapedText
	glyphs           map[glyphKey]*Glyph
	findFallbackFace FaceFinder // may be nil
}{shapedTexts: map[shapeKey]*ShapedText{}, glyphs: map[glyphKey]*Glyph{}}

const maxShapeCacheSize = 4096

var tabularFigures = []shaping.FontFeature{{Tag: opentype.MustNewTag("tnum"), Value: 1}}

func shapeText(text string, weight FontWeight) *ShapedText {
	typesetter.Lock()
	defer typesetter.Unlock()
	key := shapeKey{text, weight}
	if shapedText, ok := typesetter.shapedTexts[key]; ok {
		return shapedText
	}
	if len(typesetter.shapedTexts) >= maxShapeCacheSize {
		clear(typesetter.shapedTexts)
	}
	shapedText := &ShapedText{String: text, Weight: weight}
	runes := []rune(text)
	input := shaping.Input{Text: runes, RunEnd: len(runes), Direction: di.DirectionLTR, FontFeatures: tabularFigures}
	resolver := &faceResolver{weight: weight}
	textRuns := typesetter.segmenter.Split(input, resolver)
	sortRunsVisually(textRuns)
	for _, textRun := range textRuns {
		if textRun.RunEnd > textRun.RunStart {
			shapedText.appendRun(textRun)
		}
	}
	shapedText.NeedsFallbackFont = resolver.hasUsedFallback || shapedText.MissingRunes != nil
	typesetter.shapedTexts[key] = shapedText
	return shapedText
}

// sortRunsVisually reverses each sequence of right-to-left runs, together with the numbers inside it.
func sortRunsVisually(textRuns []shaping.Input) {
	for firstIndex := 0; firstIndex < len(textRuns); firstIndex++ {
		if textRuns[firstIndex].Direction != di.DirectionRTL {
			continue
		}
		lastIndex := firstIndex
		for i := firstIndex + 1; i < len(textRuns); i++ {
			if textRun := textRuns[i]; textRun.Direction == di.DirectionRTL {
				lastIndex = i
			} else if slices.ContainsFunc(textRun.Text[textRun.RunStart:textRun.RunEnd], unicode.IsLetter) {
				break
			}
		}
		slices.Reverse(textRuns[firstIndex : lastIndex+1])
		firstIndex = lastIndex
	}
}

func (s *ShapedText) appendRun(textRun shaping.Input) {
	// The shaper rounds sizes up, so shape at the font's units per em and scale afterward.
	textRun.Size = fixed.I(int(textRun.Face.Upem()))
	convertToEms := func(v fixed.Int26_6) float64 { return float64(v) / float64(textRun.Size) }
	for _, g := range typesetter.shaper.Shape(textRun).Glyphs {
		face, id, advance := textRun.Face, g.GlyphID, convertToEms(g.Advance)
		if r := textRun.Text[g.TextIndex()]; r == '-' || r == ' ' || r == ':' || id == 0 && unicode.Is(unicode.Zs, r) {
			// The tnum feature widens these runes to the width of a digit, which breaks word spacing. The segmenter also assigns
			// a space to the adjacent font, which may have no glyph for it.
			face = interFaceLoaders[s.Weight]()
			id, _ = face.NominalGlyph(r)
			advance = float64(face.HorizontalAdvance(id)) / float64(face.Upem())
		}
		if id == 0 {
			s.addMissingRunes(face, textRun.Text[g.TextIndex():][:g.RunesCount()])
		}
		positionedGlyph := PositionedGlyph{loadGlyph(face, id), Point{s.Width + convertToEms(g.XOffset), -convertToEms(g.YOffset)}}
		isInterMark := advance < 0.02 && face == interFaceLoaders[s.Weight]() // in the heavier weights, its advance is not quite 0
		isDetachedMark := g.TextIndex() == textRun.RunStart && unicode.Is(unicode.Mn, textRun.Text[textRun.RunStart])
		if (isInterMark || isDetachedMark) && id != 0 && len(s.Glyphs) > 0 {
			positionedGlyph.Offset, advance = computeMarkOffset(s.Glyphs[len(s.Glyphs)-1], positionedGlyph.Bounds), 0
		}
		s.Width += advance
		if glyphBounds := positionedGlyph.Bounds; !glyphBounds.IsEmpty() {
			s.Glyphs = append(s.Glyphs, positionedGlyph)
			glyphBounds.X += positionedGlyph.Offset.X
			glyphBounds.Y += positionedGlyph.Offset.Y
			s.Bounds = unionRects(s.Bounds, glyphBounds)
		}
	}
}

// addMissingRunes records the visible runes of cluster that face lacks.
func (s *ShapedText) addMissingRunes(face *font.Face, cluster []rune) {
	for _, r := range cluster {
		if _, hasGlyph := face.NominalGlyph(r); !hasGlyph && !harfbuzz.IsDefaultIgnorable(r) {
			s.MissingRunes = append(s.MissingRunes, r)
		}
	}
}

// computeMarkOffset centers a combining mark on base, and places an upper mark just above it. The shaper cannot do that across
// fonts, nor in Inter, which has no anchors on Greek letters.
func computeMarkOffset(base PositionedGlyph, markBounds Rect) Point {
	const gap = 0.06 // in ems
	offset := Point{X: base.Offset.X + base.Bounds.GetCenter().X - markBounds.GetCenter().X}
	if markBounds.GetBottom() < -capHeight/2 {
		offset.Y = base.Offset.Y + base.Bounds.Y - gap - markBounds.GetBottom()
	}
	return offset
}

func loadGlyph(face *font.Face, id font.GID) *Glyph {
	key := glyphKey{face, id}
	if glyph, ok := typesetter.glyphs[key]; ok {
		return glyph
	}
	glyph := &Glyph{}
	glyphOutline, _ := face.GlyphDataOutline(id)
	var penPosition Point
	for _, segment := range glyphOutline.Segments {
		var p [3]Point
		for i, arg := range segment.ArgsSlice() {
			p[i] = Point{float64(arg.X), -float64(arg.Y)}.Mul(1 / float64(face.Upem()))
			glyph.Bounds = unionRects(glyph.Bounds, NewCenteredRect(p[i], 1e-6, 1e-6))
		}
		var pathSegment PathSegment
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			pathSegment = PathSegment{IsMoveTo: true, End: p[0]}
		case opentype.SegmentOpLineTo:
			pathSegment = PathSegment{C1: penPosition, C2: p[0], End: p[0]}
		case opentype.SegmentOpQuadTo:
			pathSegment = PathSegment{C1: penPosition.Lerp(p[0], 2.0/3), C2: p[1].Lerp(p[0], 2.0/3), End: p[1]}
		case opentype.SegmentOpCubeTo:
			pathSegment = PathSegment{C1: p[0], C2: p[1], End: p[2]}
		}
		glyph.Segments = append(glyph.Segments, pathSegment)
		penPosition = pathSegment.End
	}
	typesetter.glyphs[key] = glyph
	return glyph
}

func unionRects(r, s Rect) Rect {
	if r.IsEmpty() {
		return s
	}
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.GetRight(), s.GetRight()) - x, max(r.GetBottom(), s.GetBottom()) - y}
}
