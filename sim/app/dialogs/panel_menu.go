package dialogs

import (
	"slices"

	"selforg/internal/i18n"
	"selforg/sim/document"
	"selforg/sim/widget"
)

// BuildPanelMenu returns a checkable item for each panel and overlay of doc, checked if its ID is in visibleIDs.
// Selecting an item calls onChange with that ID added or removed.
func BuildPanelMenu(doc *document.Document, visibleIDs []string, onChange func(panelIDs []string)) []widget.MenuItem {
	panels := doc.Scene.ListVisiblePanels(doc.GetFirstRunSettings())
	buildSection := func(heading string, isOverlay bool) (items []widget.MenuItem) {
		for _, panel := range panels {
			if panel.IsOverlay != isOverlay {
				continue
			}
			if items == nil {
				items = []widget.MenuItem{{Label: heading}}
			}
			i := slices.Index(visibleIDs, panel.ID)
			togglePanel := func() {
				if i >= 0 {
					onChange(slices.Concat(visibleIDs[:i], visibleIDs[i+1:]))
				} else {
					onChange(slices.Concat(visibleIDs, []string{panel.ID}))
				}
			}
			items = append(items, widget.MenuItem{
				Label: i18n.Translate(panel.Name), IsChecked: i >= 0, KeepsMenuOpen: true, OnSelect: togglePanel,
			})
		}
		return items
	}
	return append(buildSection(i18n.Translate("Panels"), false), buildSection(i18n.Translate("Layers"), true)...)
}
