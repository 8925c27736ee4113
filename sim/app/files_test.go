package app

import (
	"bytes"
	"image/gif"
	"image/png"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"selforg/internal/settings"
	"selforg/render/raster"
	"selforg/sim/host/hosttest"
	"selforg/sim/widget"
)

func (d *driver) getTestPath(name string) string {
	return filepath.Join(d.host.GetDirectories().Default, name)
}

func (d *driver) writeTestFile(name, content string) string {
	d.t.Helper()
	return hosttest.WriteTestFile(d.t, d.host, name, content)
}

func (d *driver) readTestFile(name string) []byte {
	d.t.Helper()
	content, err := d.host.ReadFile(d.getTestPath(name))
	if err != nil {
		d.t.Fatal(err)
	}
	return content
}

func TestRecordButtonWritesGIFToUnusedPath(t *testing.T) {
	t.Parallel()
	d := launchScene(t, "som", "steps=400")
	d.writeTestFile("som.gif", "old")
	d.clickControls("record")
	d.assertTextVisible("nothing to record")
	d.goToStep(9000)
	if d.getDocument().GetRecordingEndStep() != 400 {
		t.Errorf("recording end step = %d, expected 400", d.getDocument().GetRecordingEndStep())
	}
	d.clickControls("record")
	d.waitUntilIdle()
	d.assertTextVisible("som-2.gif")
	animation, err := gif.DecodeAll(bytes.NewReader(d.readTestFile("som-2.gif")))
	if err != nil {
		t.Fatal(err)
	}
	durationCentiseconds := 0
	for _, delay := range animation.Delay {
		durationCentiseconds += delay
	}
	if durationCentiseconds != 1300 || string(d.readTestFile("som.gif")) != "old" {
		t.Errorf("som-2.gif lasts %d cs; expected 12 s, a hold of 1 s, and an unchanged som.gif", durationCentiseconds)
	}
}

func TestCanceledRecordingLeavesNoFile(t *testing.T) {
	d := launchScene(t, "som", "steps=100000000")
	d.clickControls("export")
	d.fillField("to", "100000000")
	d.clickControls("confirm", "confirm")
	d.clickControls("toast-action/" + d.toasts[0].topic + "/0")
	d.waitUntilIdle()
	hosttest.AssertFileNames(t, d.host)
	if len(d.toasts) > 0 {
		t.Errorf("toast %q is shown after the cancellation", d.toasts[0].text)
	}
}

func TestExportedPNGEqualsPresentationFrame(t *testing.T) {
	for _, id := range []string{"hamming", "art1"} {
		d := launchScene(t, id, "")
		d.goToStep(4)
		d.writeTestFile("still.png", "old")
		d.clickControls("export", "format", "menu/PNG still", "confirm")
		d.fillField("name", "still")
		d.assertTextVisible("already exists")
		if string(d.readTestFile("still.png")) != "old" {
			t.Fatal("still.png was overwritten before the confirmation")
		}
		d.clickControls("confirm")
		d.waitUntilIdle()
		d.toasts = nil
		d.pressKeys(widget.KeyF5)
		var painter raster.Painter
		var windowPNG bytes.Buffer
		painter.PaintList(d.output.DisplayList)
		_ = png.Encode(&windowPNG, painter.Image)
		if !bytes.Equal(windowPNG.Bytes(), d.readTestFile("still.png")) {
			t.Errorf("%s: the export differs from the window", id)
		}
	}
}

func TestFailedExportPreservesRun(t *testing.T) {
	d := launchScene(t, "som", "")
	d.goToStep(50)
	d.clickControls("export", "confirm")
	d.fillField("name", "missing/x.gif")
	d.waitUntilIdle()
	d.assertTextVisible("Cannot write", "sample 50 of")
}

func TestSavedFileReopensAndCorruptFileIsRejected(t *testing.T) {
	d := launchScene(t, "som", "")
	d.goToStep(70)
	d.dragSlider("slider/rate-hold", 0.8)
	d.goToStep(150)
	savedWeights := d.getWeights()
	d.pressKeys('s', widget.KeyEnter)
	d.waitUntilIdle()
	d.clickControls("new-seed")
	d.dropFile(d.writeTestFile("corrupt.toml", "format = 1\nnonsense"))
	d.assertTextVisible("corrupt.toml, line 2")
	d.pressKeys('o')
	d.clickControls("entry/som.toml", "entry/som.toml")
	d.waitUntilIdle()
	if !slices.Equal(d.getWeights(), savedWeights) || d.output.Title != "som.toml – Selforg" {
		t.Errorf("the title %q or the weights differ from the saved file", d.output.Title)
	}
	d.openUnsavedExperiment(0)
	if d.getSettingValue("seed") != settings.NewNumberValue(2) {
		t.Error("the gallery did not restore the replaced document")
	}
}

func TestRunAndPreferencesPersistWithoutClose(t *testing.T) {
	h := hosttest.NewMemoryHost()
	d := launchApp(t, Config{Host: h})
	d.assertTextVisible("Drag the sliders")
	d.dragSlider("slider/rate-hold", 0.8)
	d.clickControls("theme", "export", "format", "menu/SVG still", "cancel")
	d.goToStep(321)
	d.waitForAutosave()
	d.runFrames(200)                             // the preferences are written every 3 s
	launchApp(t, Config{Host: h}).runFrames(300) // an unmodified launch must not overwrite the autosave

	nextLaunch := launchApp(t, Config{Host: h})
	nextLaunch.openUnsavedExperiment(0)
	if !slices.Equal(nextLaunch.getWeights(), d.getWeights()) || nextLaunch.ui.Canvas.Name != "dark" {
		t.Errorf("resumed at step %d in %s", nextLaunch.getDocument().GetPosition().Step, nextLaunch.ui.Canvas.Name)
	}
	nextLaunch.clickControls("export")
	nextLaunch.assertTextVisible("SVG still")
}

func TestImportDialogAppliesEncodingColumnsAndScale(t *testing.T) {
	d := launchScene(t, "som", "")
	text, _ := simplifiedchinese.GBK.NewEncoder().String("学号,身高,体重,年龄,班级\n1,170,60,20,甲\n2,180,75,21,乙\n3,160,50,19,甲\n")
	d.dropFile(d.writeTestFile("students.csv", text))
	d.assertTextVisible("not valid utf-8")
	d.clickControls("suggestion/gbk")
	d.waitUntilIdle()
	d.assertTextVisible("3 rows, 3 features", "identifier", "班级")
	d.clickControls("column/3")
	d.waitUntilIdle()
	d.clickControls("scale", "menu/From 0 to 1", "confirm")
	table := d.getDocument().GetSelectedSettings().GetTable()
	d.assertTextVisible("身高", "170")
	scale := d.getSettingValue("scale").Choice
	if !slices.Equal(table.Columns, []string{"身高", "体重"}) || table.GetLabels()[1] != "乙" || scale != "minmax" {
		t.Errorf("table = %+v, scale = %q", table, scale)
	}
	d.clickControls("scene", "menu/Hamming network")
	if d.getDocument().GetSelectedSettings().GetTable() == table {
		t.Error("the Hamming scene adopted a table that is not binary")
	}
}

func TestSaveAsksAgainAfterExternalModification(t *testing.T) {
	d := launchScene(t, "som", "")
	d.pressKeys('s', widget.KeyEnter)
	d.waitUntilIdle()
	d.pressKeys('s')
	d.waitUntilIdle()
	if d.dialog != nil {
		t.Fatal("the second save of an unchanged file opened a dialog")
	}
	d.writeTestFile("som.toml", "external")
	d.pressKeys('s')
	d.waitUntilIdle()
	if d.dialog == nil || string(d.readTestFile("som.toml")) != "external" {
		t.Error("an externally modified file was overwritten without a dialog")
	}
}
