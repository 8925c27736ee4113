package hopfield

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/internal/settings"
)

// userPattern is an interactively drawn pattern.
type userPattern struct {
	name  string
	spins []float64
}

// newUserPatternName returns the first name "own n" that neither the data labels nor the user patterns contain.
func (m *model) newUserPatternName() string {
	for n := 1; ; n++ {
		name := i18n.Sprintf("own %d", n)
		hasName := func(pattern userPattern) bool { return pattern.name == name }
		if !slices.Contains(m.table.GetLabels(), name) && !slices.ContainsFunc(m.userPatterns, hasName) {
			return name
		}
	}
}

// ExportData inserts the user patterns after the stored rows of the data and increases the stored count to include them. If that
// would exceed maxPatternCount, the last stored rows are displaced.
func (m *model) ExportData(s settings.Values) settings.Values {
	if len(m.userPatterns) == 0 {
		return s
	}
	table, names := *m.table, make([]string, len(m.table.Rows))
	for i := range names {
		names[i] = m.getRowName(i)
	}
	table.Rows = slices.Clone(table.Rows)
	storedCount := min(m.targetRowCount, maxPatternCount-len(m.userPatterns))
	for _, pattern := range m.userPatterns {
		table.Rows = slices.Insert(table.Rows, storedCount, m.spinEncoding.DecodeSpins(pattern.spins))
		names = slices.Insert(names, storedCount, pattern.name)
		storedCount++
	}
	// This cannot fail, because storedCount is at most maxPatternCount.
	s, _ = s.WithTable(table.WithLabels("name", names)).WithSetting(storedCountSetting, storedCount)
	return s
}
