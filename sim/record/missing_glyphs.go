package record

import (
	"fmt"
	"slices"
	"strings"

	"selforg/internal/i18n"
)

// FormatMissingGlyphNotice returns a notice that names the first 8 of missingRunes by code point.
func FormatMissingGlyphNotice(missingRunes []rune) string {
	const maxNameCount = 8
	var names []string
	for _, r := range missingRunes[:min(len(missingRunes), maxNameCount)] {
		names = append(names, strings.ReplaceAll(fmt.Sprintf("%#U", r), "'", ""))
	}
	if len(missingRunes) > maxNameCount {
		names = append(names, i18n.Sprintf("and %d more", len(missingRunes)-maxNameCount))
	}
	return i18n.Sprintf("no available font has these characters, so they are drawn as boxes: %s", strings.Join(names, ", "))
}

// reportMissingRunes adds the missing runes of one frame to the recording's single notice about them.
func (r *Recording) reportMissingRunes(frameRunes []rune) {
	previousRunes := r.missingRunes
	for _, missingRune := range frameRunes {
		if !slices.Contains(r.missingRunes, missingRune) {
			r.missingRunes = append(r.missingRunes, missingRune)
		}
	}
	if len(r.missingRunes) > len(previousRunes) {
		previousNotice := FormatMissingGlyphNotice(previousRunes)
		r.Notices = slices.DeleteFunc(r.Notices, func(notice string) bool { return notice == previousNotice })
		r.Notices = append(r.Notices, FormatMissingGlyphNotice(r.missingRunes))
	}
}
