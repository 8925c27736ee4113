package app

import (
	"slices"
	"strings"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/rendertest"
	"selforg/scenes"
	"selforg/sim/record"
	"selforg/sim/widget"
)

// assertControlsFit checks the open dialog, or else everything but the scene, for overlapping, elided and untranslated text.
func (d *driver) assertControlsFit(caseName string, untranslatedTexts ...string) {
	d.t.Helper()
	displayList := *d.output.DisplayList
	backdropIndex := slices.IndexFunc(displayList.Ops, func(op render.Op) bool {
		return op.Kind == render.OpBox && op.Color.A < 255 && op.Bounds.W == float64(displayList.Width)
	})
	sceneBounds := render.Rect{
		Y: topBarHeight, W: float64(displayList.Width) - sidebarWidth, H: float64(displayList.Height) - topBarHeight - transportHeight,
	}
	displayList.Ops = slices.DeleteFunc(slices.Clone(displayList.Ops[max(0, backdropIndex):]), func(op render.Op) bool {
		isClipped := op.Bounds.Y < op.Clip.Y || op.Bounds.GetBottom() > op.Clip.GetBottom()
		return isClipped || backdropIndex < 0 && sceneBounds.Contains(op.A)
	})
	defects := rendertest.FindLayoutErrors(&displayList, 12)
	for _, text := range rendertest.ListTexts(&displayList) {
		if strings.HasSuffix(text, "…") && !strings.HasSuffix(text, i18n.Translate("Export…")) {
			defects = append(defects, text+" is elided")
		}
	}
	if i18n.GetLanguage() == i18n.Chinese {
		defects = append(defects, rendertest.FindUntranslatedTexts(&displayList, untranslatedTexts)...)
	}
	for _, defect := range defects {
		d.t.Errorf("%s in %s: %s", caseName, i18n.GetLanguage(), defect)
	}
}

func TestControlsFitInBothLanguages(t *testing.T) {
	for _, language := range []string{i18n.English, i18n.Chinese} {
		d := launchApp(t, Config{Language: language})
		d.input.Width, d.input.Height, d.showsAdvancedSettings = 1024, 2600, true // tall enough for every option
		for _, scene := range scenes.All {
			d.switchToScene(scene)
			d.pressKeys(widget.KeyHome)
			d.assertControlsFit(scene.ID)
			for _, definition := range scene.Settings {
				for _, option := range definition.Options {
					isTested := definition.FeaturedDatasets == nil && definition.Section != settings.SectionAdvanced
					if isTested && d.getDocument().ChangeSetting(definition.Key, settings.NewChoiceValue(option.Choice)) == nil {
						d.runFrames(1)
						d.assertControlsFit(scene.ID + " with " + option.Choice)
					}
				}
			}
			for _, entry := range experiment.ListLessons(scene.ID) {
				d.openLesson(entry.ID, nil)
				d.runFrames(1)
				d.assertControlsFit(entry.ID)
			}
		}
		d.input.Height = 768
		d.showError(d.openDocument(newDefaultFile(scenes.All[0]), ""))
		d.store.ExportFormat = record.CSV // its preview draws no scene
		for name, openDialog := range map[string]func(){
			"help": d.showHelpDialog, "export": d.showExportDialog, "caption": d.showCaptionDialog, "save": d.showSaveDialog,
			"import": func() { d.dropFile(d.writeTestFile("t.csv", "id,a,b\n1,2,3\n2,,4\n")) },
		} {
			openDialog()
			d.waitUntilIdle()
			d.assertControlsFit(name, d.store.GetWorkingDirectory(), "--columns --missing mean som")
		}
	}
}
