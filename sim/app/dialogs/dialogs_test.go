package dialogs

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/render"
	"selforg/render/rendertest"
	"selforg/scenes"
	"selforg/sim/document"
	"selforg/sim/host/hosttest"
	"selforg/sim/jobs"
	"selforg/sim/record"
	"selforg/sim/storage"
	"selforg/sim/widget"
)

// driver operates a dialog without the application, on a host that runs jobs synchronously.
type driver struct {
	t           *testing.T
	env         *Environment
	dialog      Dialog
	displayList render.DisplayList
}

// newDriver opens the scene or built-in lesson id as the active document.
func newDriver(t *testing.T, id string) *driver {
	t.Helper()
	h := hosttest.NewMemoryHost()
	h.IsSynchronous = true
	file, err := scenes.All.OpenExperiment(id)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := document.NewDocument(scenes.All, file)
	if err != nil {
		t.Fatal(err)
	}
	d := &driver{t: t}
	d.env = &Environment{
		UI: &widget.UI{}, Host: h, Scenes: scenes.All, Store: storage.OpenStore(h), Document: doc,
		Jobs: jobs.NewQueue(h, func(err *jobs.PanicError) { t.Fatal(err) }),
		ShowError: func(err error) {
			if err != nil {
				t.Errorf("unexpected error: %v", err)
			}
		},
		ShowDialog:   func(dialog Dialog) { d.dialog = dialog },
		RequestFrame: func() {},
	}
	d.sendInput(widget.Input{})
	return d
}

func (d *driver) runFrame(input widget.Input) {
	input.Width, input.Height, input.Scale = 1280, 900, 1
	d.env.UI.BeginFrame(input, d.displayList.BeginFrame(input.Width, input.Height, 1, render.LightTheme))
	d.env.Jobs.DeliverResults()
	if dialog := d.dialog; dialog != nil && !dialog.DrawDialog(d.env) && d.dialog == dialog {
		d.dialog = nil
	}
	d.env.UI.EndFrame()
}

// sendInput runs one frame with input, and two more for its effects.
func (d *driver) sendInput(input widget.Input) {
	d.runFrame(input)
	d.runFrame(widget.Input{Pointer: input.Pointer})
	d.runFrame(widget.Input{Pointer: input.Pointer})
}

func (d *driver) showDialog(dialog Dialog) {
	d.dialog = dialog
	d.sendInput(widget.Input{})
}

func (d *driver) clickControls(ids ...string) {
	d.t.Helper()
	for _, id := range ids {
		bounds, ok := d.env.UI.ControlBounds[id]
		if !ok {
			d.t.Fatalf("no control %q among %q", id, slices.Sorted(maps.Keys(d.env.UI.ControlBounds)))
		}
		d.sendInput(widget.Input{Pointer: bounds.GetCenter(), WasPressed: true, IsButtonDown: true})
	}
}

func (d *driver) replaceFieldText(id, text string) {
	d.t.Helper()
	d.clickControls(id)
	d.sendInput(widget.Input{Keys: []widget.Key{'a'}, Ctrl: true})
	d.sendInput(widget.Input{Text: text})
}

func (d *driver) assertTextVisible(expected string) {
	d.t.Helper()
	if actual := strings.Join(rendertest.ListTexts(&d.displayList), " "); !strings.Contains(actual, expected) {
		d.t.Fatalf("visible text does not contain %q: %s", expected, actual)
	}
}

func TestFormatSentenceKeepsFileNamesAndChinese(t *testing.T) {
	for message, expected := range map[string]string{
		"cannot write x": "Cannot write x.", "a.csv: no rows": "a.csv: no rows.", "Already done.": "Already done.", "没有数据": "没有数据",
	} {
		if actual := FormatSentence(message); actual != expected {
			t.Errorf("FormatSentence(%q) = %q, expected %q", message, actual, expected)
		}
	}
}

func TestFilePickerListsDirectoriesThenMatchingFiles(t *testing.T) {
	d := newDriver(t, "som")
	for _, fileName := range []string{"b.CSV", "a.csv", ".hidden.csv", "c.txt"} {
		hosttest.WriteTestFile(t, d.env.Host, fileName, "")
	}
	hosttest.WriteTestFile(t, d.env.Host, "../0.csv", "")
	var acceptedPath string
	picker := NewFilePicker(d.env, FilePickerOptions{Extensions: []string{".csv"}, OnAccept: func(path string) { acceptedPath = path }})
	d.showDialog(picker)
	assertEntries := func(expected ...directoryEntry) {
		t.Helper()
		if !slices.Equal(picker.entries, expected) {
			t.Errorf("entries = %v, expected %v", picker.entries, expected)
		}
	}
	d.clickControls("up")
	assertEntries(directoryEntry{"documents", true}, directoryEntry{"0.csv", false})
	d.clickControls("entry/documents")
	assertEntries(directoryEntry{"a.csv", false}, directoryEntry{"b.CSV", false})
	d.replaceFieldText("name", "missing.csv")
	d.clickControls("confirm")
	d.assertTextVisible("There is no file")
	d.replaceFieldText("name", `"~/0.csv"`)
	d.clickControls("confirm")
	if expected := filepath.Join(d.env.Host.GetDirectories().Home, "0.csv"); acceptedPath != expected || d.dialog != nil {
		t.Errorf("acceptedPath = %q, dialog = %v; expected %q and nil", acceptedPath, d.dialog, expected)
	}
}

func TestFilePickerConfirmsBeforeOverwriting(t *testing.T) {
	for typedName, existingName := range map[string]string{"still": "still.png", "%04d.png": "0001.png"} {
		d := newDriver(t, "som")
		hosttest.WriteTestFile(t, d.env.Host, existingName, "")
		acceptCount := 0
		d.showDialog(NewFilePicker(d.env, FilePickerOptions{
			Extensions: []string{".png"}, IsSaving: true, FileName: typedName, OnAccept: func(string) { acceptCount++ },
		}))
		d.clickControls("confirm")
		d.assertTextVisible("already exists")
		d.clickControls("confirm")
		if acceptCount != 1 {
			t.Errorf("%s: acceptCount = %d, expected 1", typedName, acceptCount)
		}
	}
}

func TestExportProposesUnusedPathForEachFormat(t *testing.T) {
	for format, expectedName := range map[record.Format]string{
		record.GIF: "som-2.gif", record.CSV: "som-weights.csv", record.FrameSequence: "som-frames/%04d.png",
		record.MP4: "som-2.gif", // the host cannot encode MP4, so the first confirmation switches to GIF
	} {
		d := newDriver(t, "som")
		hosttest.WriteTestFile(t, d.env.Host, "som.gif", "")
		d.env.Store.ExportFormat = format
		var request ExportRequest
		d.showDialog(NewExport(d.env, &ExportHistory{}, func(r ExportRequest) { request = r }))
		if format == record.MP4 {
			d.assertTextVisible("ffmpeg")
			d.clickControls("confirm")
		}
		d.clickControls("confirm", "cancel", "confirm", "confirm") // canceling the file picker returns to the export dialog
		expectedPath := filepath.Join(d.env.Host.GetDirectories().Default, expectedName)
		if request.Path != expectedPath || request.Options.LastStep != 3000 {
			t.Errorf("%s: path = %q, LastStep = %d; expected %q and 3000", format, request.Path, request.Options.LastStep, expectedPath)
		}
	}
}

func TestExportHistoryAppliesUntilDocumentChanges(t *testing.T) {
	d, history := newDriver(t, "som"), &ExportHistory{}
	d.showDialog(NewExport(d.env, history, nil))
	d.replaceFieldText("title", "My slide")
	d.sendInput(widget.Input{Keys: []widget.Key{widget.KeyEnter}})
	if title := NewExport(d.env, history, nil).title; title != "My slide" {
		t.Errorf("title = %q for the unchanged document, expected the typed one", title)
	}
	d.env.Document.GoToStep(7)
	if export := NewExport(d.env, history, nil); export.title != "" || export.options.LastStep != 7 {
		t.Errorf("title = %q, LastStep = %d after a seek; expected no title and 7", export.title, export.options.LastStep)
	}
}

func TestCaptionIsInsertedInStepOrderOnlyOnConfirmation(t *testing.T) {
	d := newDriver(t, "som")
	for _, edit := range []struct {
		step           int
		text, buttonID string
	}{{9, "second", "confirm"}, {3, "first", "confirm"}, {5, "discarded", "cancel"}} {
		d.env.Document.GoToStep(edit.step)
		d.showDialog(NewCaption(d.env.Document))
		d.replaceFieldText("caption", edit.text)
		d.clickControls(edit.buttonID)
	}
	if captions := d.env.Document.Player.Captions; len(captions) != 2 || captions[0].Text != "first" || captions[1].Step != 9 {
		t.Errorf("captions = %+v, expected first at step 3 and second at step 9", captions)
	}
}

func TestLessonTextIsLocalizedForEditing(t *testing.T) {
	i18n.SetLanguage(i18n.Chinese)
	defer i18n.SetLanguage(i18n.English)
	d := newDriver(t, "som/twisted-map")
	d.env.Document.GoToStep(3000)
	caption, export := NewCaption(d.env.Document), NewExport(d.env, &ExportHistory{}, nil)
	for _, text := range []string{caption.title, caption.text, caption.lesson.Question, caption.lesson.Exercise, export.title} {
		if text == "" || text[0] < 0x80 {
			t.Errorf("text = %q, expected Chinese", text)
		}
	}
}

func TestImportTogglesFeatureAndLabelColumns(t *testing.T) {
	d := newDriver(t, "som")
	path := hosttest.WriteTestFile(t, d.env.Host, "table.csv", "a,b,c,kind\n1.5,2.5,7.1,x\n3.5,0.5,2.2,y\n2.5,1.5,4.3,x\n")
	d.showDialog(NewImport(d.env, &ImportHistory{}, path))
	d.assertTextVisible("3 rows, 3 features")
	d.clickControls("column/0", "column/1", "column/0", "confirm")
	table := d.env.Document.GetSelectedSettings().GetTable()
	if !slices.Equal(table.Columns, []string{"a", "c"}) || !slices.Equal(table.GetLabels(), []string{"x", "y", "x"}) {
		t.Errorf("columns = %q, labels = %q; expected [a c] and [x y x]", table.Columns, table.GetLabels())
	}
}

func TestImportOfMissingFileCannotBeConfirmed(t *testing.T) {
	d := newDriver(t, "som")
	d.showDialog(NewImport(d.env, &ImportHistory{}, filepath.Join(d.env.Host.GetDirectories().Default, "missing.csv")))
	d.assertTextVisible("does not exist")
	if _, ok := d.env.UI.ControlBounds["confirm"]; ok {
		t.Error("the dialog has a confirm button")
	}
}

func TestGalleryOpensFirstMatchAndCachesItsPreview(t *testing.T) {
	d, previews := newDriver(t, "som"), &PreviewCache{}
	var openedID string
	gallery := NewGallery(d.env, previews, GalleryActions{
		OpenLesson: func(id string, _ *experiment.Playlist) { openedID = id }, ListUnsaved: func() []UnsavedExperiment { return nil },
	})
	gallery.setQuery("twisted map")
	d.showDialog(gallery)
	d.sendInput(widget.Input{Keys: []widget.Key{widget.KeyEnter}})
	if openedID != "som/twisted-map" || previews.previews[openedID].image == nil || d.dialog != nil {
		t.Errorf("openedID = %q, cached IDs = %q, dialog = %v", openedID, slices.Sorted(maps.Keys(previews.previews)), d.dialog)
	}
}
