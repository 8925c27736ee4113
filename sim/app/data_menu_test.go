package app

import (
	"slices"
	"testing"

	"selforg/internal/dataset/builtin"
	"selforg/internal/settings"
	"selforg/scenes"
	"selforg/sim/widget"
)

// mapDataMenuHeadings returns the heading above each item of the Data menu, by label.
func (d *driver) mapDataMenuHeadings() map[string]string {
	d.t.Helper()
	headingByLabel, heading := map[string]string{}, ""
	for _, item := range d.buildDataMenu() {
		if _, isDuplicate := headingByLabel[item.Label]; isDuplicate {
			d.t.Errorf("the label %q is not unique", item.Label)
		}
		if item.OnSelect == nil {
			heading = item.Label
		} else {
			headingByLabel[item.Label] = heading
		}
	}
	return headingByLabel
}

func TestDataMenuGroupsDatasetsThatSuitScene(t *testing.T) {
	for sceneID, expectedHeadings := range map[string]map[string]string{ // "" for a dataset that is not listed
		"som":     {"Ring": "Points in the plane", "Colors": "Points in 3-D or more", "Iris flowers": "Real tables", "Rows of XOR": ""},
		"tsp":     {"Random cities": "Cities to visit", "Noisy sine": "", "Wines": ""},
		"hamming": {"Alphabet": "Bit patterns", "Ring": ""},
		"ica":     {"Two mixed signals": "Functions and signals", "Random cities": ""},
	} {
		headingByLabel := launchScene(t, sceneID, "").mapDataMenuHeadings()
		for label, expected := range expectedHeadings {
			if headingByLabel[label] != expected {
				t.Errorf("%s: %q is under %q, expected %q", sceneID, label, headingByLabel[label], expected)
			}
		}
	}
}

func TestDataMenuCanShowEveryValidDataset(t *testing.T) {
	d := launchScene(t, "som", "")
	d.clickControls("data", "menu/Show all data sets", "menu/Rows of XOR")
	if actual := d.getSettingValue("data").Choice; actual != "xor-rows" {
		t.Errorf("data = %q, expected xor-rows", actual)
	}
	for _, scene := range scenes.All {
		d.switchToScene(scene)
		headingByLabel := d.mapDataMenuHeadings()
		for _, definition := range builtin.Definitions {
			_, err := d.getDocument().GetSelectedSettings().ApplyValidatedChange("data", settings.NewChoiceValue(definition.Name))
			if isListed := headingByLabel[definition.Title] != ""; isListed != (err == nil) {
				t.Errorf("%s: %s is listed: %t, but its validation error is %v", scene.ID, definition.Name, isListed, err)
			}
		}
	}
}

func TestDataMenuKeepsImportedTablesAndDrawing(t *testing.T) {
	d := launchScene(t, "som", "")
	d.dropFile(d.writeTestFile("first.csv", "x,y\n1.5,2.5\n3.5,1.5\n0.5,4.5\n"))
	d.clickControls("scale", "menu/From 0 to 1", "confirm")
	firstTable := d.getDocument().GetSelectedSettings().GetTable()
	d.dropFile(d.writeTestFile("second.csv", "u,v\n7.5,2.5\n3.5,8.5\n0.5,9.5\n"))
	d.clickControls("confirm")
	d.toasts = nil
	drawing := d.drawPoints(200)
	d.clickControls("data/ring", "data", "menu/drawing")
	d.assertRows(drawing)
	d.clickControls("data/ring", "scene", "menu/k-means", "data", "menu/"+firstTable.Name)
	d.assertRows([][]float64{{1.5, 2.5}, {3.5, 1.5}, {0.5, 4.5}})
	if scale := d.getSettingValue("scale").Choice; scale != "minmax" || len(d.dataMenu.userTables) != 3 {
		t.Errorf("scale = %q with %d tables, expected minmax with 3", scale, len(d.dataMenu.userTables))
	}
	d.clickControls("scene", "menu/Hamming network")
	if slices.ContainsFunc(d.buildDataMenu(), func(item widget.MenuItem) bool { return item.Label == "Your tables" }) {
		t.Error("the Hamming scene offers tables that are not binary")
	}
}
