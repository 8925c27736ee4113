// Package record replays an experiment into an animation, a static image or a CSV table. It needs no display.
package record

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"selforg/internal/i18n"
)

// Format is an output file format.
type Format string

// Output formats. FrameSequence is a numbered series of PNG files.
const (
	GIF           Format = "gif"
	MP4           Format = "mp4"
	FrameSequence Format = "frames"
	PNG           Format = "png"
	SVG           Format = "svg"
	PDF           Format = "pdf"
	CSV           Format = "csv"
)

// IsAnimated reports whether the format has more than one frame.
func (f Format) IsAnimated() bool { return f == GIF || f == MP4 || f == FrameSequence }

// DetectFormat returns the format that the extension and the frame number pattern of path select.
func DetectFormat(path string) (Format, error) {
	switch format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))); format {
	case PNG:
		if FormatFramePath(path, 0) != path {
			return FrameSequence, nil
		}
		return PNG, nil
	case GIF, MP4, SVG, PDF, CSV:
		return format, nil
	default:
		return "", i18n.Errorf(
			"cannot tell what to write to %s: end its name in .gif, .mp4, .png, .svg, .pdf or .csv, or in %%04d.png for numbered frames",
			path)
	}
}

// The limits of a recording.
const (
	MinSideLength    = 64
	MaxSideLength    = 8192
	MaxFrameCount    = 100_000
	MaxFPS           = 240
	MaxGIFFPS        = 50 // GIF decoders lengthen delays below 2 centiseconds
	MaxHoldSeconds   = 600
	MaxSnapshotCount = 12
)

// Size is an image size in pixels.
type Size struct{ Width, Height int }

// SizePreset is a named Size.
type SizePreset struct {
	Name string
	Size
}

// SizePresets lists the sizes that can be selected by name.
var SizePresets = []SizePreset{
	{"720p", Size{1280, 720}}, {"1080p", Size{1920, 1080}}, {"4k", Size{3840, 2160}}, {"4:3", Size{1200, 900}},
	{"square", Size{1080, 1080}},
}

// UnmarshalText parses "1280x720" or the name of one of SizePresets.
func (s *Size) UnmarshalText(text []byte) error {
	normalizedText, presetNames := strings.ToLower(strings.TrimSpace(string(text))), ""
	for _, preset := range SizePresets {
		presetNames += ", " + preset.Name
		if preset.Name == normalizedText {
			*s = preset.Size
			return nil
		}
	}
	widthText, heightText, _ := strings.Cut(strings.Replace(normalizedText, "×", "x", 1), "x")
	width, widthErr := strconv.Atoi(strings.TrimSpace(widthText))
	height, heightErr := strconv.Atoi(strings.TrimSpace(heightText))
	if widthErr != nil || heightErr != nil {
		return i18n.Errorf("%q is not a size: give WIDTHxHEIGHT in pixels, or one of %s", text, presetNames[2:])
	}
	*s = Size{width, height}
	return s.validateRange()
}

// MarshalText writes "1280x720".
func (s Size) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%dx%d", s.Width, s.Height), nil }

func (s Size) validateRange() error {
	if min(s.Width, s.Height) < MinSideLength || max(s.Width, s.Height) > MaxSideLength {
		return i18n.Errorf("the size %dx%d is out of range: each side must be from %d to %d pixels", s.Width,
			s.Height, MinSideLength, MaxSideLength)
	}
	return nil
}

// Options configures a recording. Start from NewDefaultOptions. The TOML keys are part of the preferences file.
type Options struct {
	Size            Size    `toml:"Size"`
	FPS             float64 `toml:"FPS"`
	DurationSeconds float64 `toml:"Duration"` // 0 for the scene's default
	HoldSeconds     float64 `toml:"Hold"`     // extra display time of the last frame
	Pacing          string  `toml:"Pacing"`   // a pacing constant of sceneview, or "" for the scene's default
	PlayOnce        bool    `toml:"Once"`     // disables GIF looping

	FirstStep, LastStep int   `toml:"-"` // a negative LastStep selects the default
	SnapshotSteps       []int `toml:"-"` // steps drawn side by side in a static image

	ThemeName      string `toml:"Theme"`
	IsTransparent  bool   `toml:"Transparent"`
	UseFullLayout  bool   `toml:"FullLayout"` // the window layout instead of the slide layout
	HideTitle      bool   `toml:"NoTitle"`
	HideCaptions   bool   `toml:"NoCaptions"`
	HideFormulaBar bool   `toml:"NoStrip"`

	TableKind string `toml:"Table"` // content of a CSV file
}

// Values of Options.TableKind.
const (
	TableWeights = "weights"
	TableCurves  = "curves"
	TableRows    = "rows"
)

// NewDefaultOptions returns the default recording options.
func NewDefaultOptions() Options {
	return Options{Size: SizePresets[0].Size, FPS: 25, HoldSeconds: 1, LastStep: -1, ThemeName: "light", TableKind: TableWeights}
}

func (options Options) validateForFormat(format Format) error {
	switch {
	case !(options.FPS >= 0.1 && options.FPS <= MaxFPS):
		return i18n.Errorf("the frame rate must be from 0.1 to %d a second, and is %g", MaxFPS, options.FPS)
	case !(options.DurationSeconds >= 0):
		return i18n.Errorf("the duration must be more than 0 seconds, and is %g", options.DurationSeconds)
	case !(options.HoldSeconds >= 0 && options.HoldSeconds <= MaxHoldSeconds):
		return i18n.Errorf("the hold must be from 0 to %d seconds, and is %g", MaxHoldSeconds, options.HoldSeconds)
	case options.FirstStep < 0 || options.LastStep >= 0 && options.FirstStep > options.LastStep:
		return i18n.Errorf("the range from step %d to step %d is empty: start at 0 or later, and before the end",
			options.FirstStep, options.LastStep)
	case options.IsTransparent && format == MP4:
		return i18n.Error("an MP4 cannot be transparent: record a GIF or numbered PNG frames")
	case len(options.SnapshotSteps) > 0 && format != PNG && format != SVG && format != PDF:
		return i18n.Error("steps side by side make a still: write a .png, .svg or .pdf")
	case len(options.SnapshotSteps) > MaxSnapshotCount:
		return i18n.Errorf("a still shows at most %d steps, and has %d", MaxSnapshotCount, len(options.SnapshotSteps))
	}
	return options.Size.validateRange()
}
