package app

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/scenes"
	"selforg/sim/host"
	"selforg/sim/host/hosttest"
	"selforg/sim/storage"
	"selforg/sim/widget"
)

// newSynchronousHost returns a host whose WriteErr a test may change between frames.
func newSynchronousHost(t *testing.T) *hosttest.MemoryHost {
	t.Helper()
	h := newHostWithoutStartupHint(t)
	h.IsSynchronous = true
	return h
}

// launchSource launches as "selforg id" does.
func launchSource(t *testing.T, h host.Host, id string) *driver {
	t.Helper()
	file, err := scenes.All.OpenExperiment(id)
	if err != nil {
		t.Fatal(err)
	}
	return launchApp(t, Config{Host: h, InitialFile: file})
}

func (d *driver) getRows() [][]float64 { return d.getDocument().GetSelectedSettings().GetTable().Rows }

// drawPoints replaces the data with points sprayed at pixel column x, pauses, and returns them.
func (d *driver) drawPoints(x float64) [][]float64 {
	d.t.Helper()
	d.clickControls("data/draw")
	d.dragPointer(render.NewPoint(x, 300), render.NewPoint(x+20, 300), render.NewPoint(x+40, 320))
	d.goToStep(20)
	if len(d.getRows()) == 0 {
		d.t.Fatal("the drag added no points")
	}
	return d.getRows()
}

// waitForAutosave advances the clock past the autosave interval until every recovery file is current. The document must be paused.
func (d *driver) waitForAutosave() {
	d.t.Helper()
	for attemptCount := 0; attemptCount == 0 || d.store.IsAutosavePending(); attemptCount++ {
		if attemptCount > 30_000 {
			d.t.Fatal("the autosave does not finish")
		}
		d.input.ElapsedTime += 4 * time.Second
		d.runFrames(2)
		time.Sleep(time.Millisecond)
	}
}

// closeWindow closes the application as the window's close button does, and requires that no confirmation is needed.
func (d *driver) closeWindow() {
	d.t.Helper()
	if d.RequestClose(); !d.ShouldClose() {
		d.t.Fatal("the close request was not accepted")
	}
	if err := d.Close(); err != nil {
		d.t.Fatal(err)
	}
}

func (d *driver) showAllUnsaved() {
	d.t.Helper()
	d.clickControls("file", "menu/"+i18n.Translate("Unsaved work…"))
	d.waitUntilIdle()
}

func (d *driver) openUnsavedExperiment(index int) {
	d.t.Helper()
	d.showAllUnsaved()
	d.clickControls("unsaved/" + strconv.Itoa(index))
	d.waitUntilIdle()
}

func (d *driver) assertRows(expected [][]float64) {
	d.t.Helper()
	if actual := d.getRows(); !slices.EqualFunc(actual, expected, slices.Equal) {
		d.t.Fatalf("the table has %d rows that differ from the expected %d", len(actual), len(expected))
	}
}

// readRecoveryFiles returns the experiments that a new launch on h would find.
func readRecoveryFiles(t testing.TB, h host.Host) (files []experiment.File) {
	t.Helper()
	for _, recoveryFile := range storage.OpenStore(h).ListRecoveryFiles() {
		file, _, err := storage.ReadRecoveryFile(h, recoveryFile.Path, scenes.All.FindDefinition)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

func assertRecoveryFileCount(t *testing.T, h host.Host, expected int) {
	t.Helper()
	if actual := len(storage.OpenStore(h).ListRecoveryFiles()); actual != expected {
		t.Fatalf("recovery file count = %d, expected %d", actual, expected)
	}
}

// assertDrawingsAreRecovered opens every unsaved experiment in a new launch, and requires that their tables are exactly drawings.
func assertDrawingsAreRecovered(t *testing.T, h host.Host, drawings ...[][]float64) {
	t.Helper()
	assertRecoveryFileCount(t, h, len(drawings))
	d := launchSource(t, h, "hamming")
	drawingCount := len(drawings)
	for index := range drawingCount { // the experiments opened so far precede the recovery files
		d.openUnsavedExperiment(index)
		drawings = slices.DeleteFunc(drawings, func(rows [][]float64) bool { return slices.EqualFunc(rows, d.getRows(), slices.Equal) })
	}
	if len(drawings) > 0 {
		t.Errorf("%d drawings were not recovered", len(drawings))
	}
	d.closeWindow()
}

// assertModifiedDocumentsAreRecoverable flushes the autosave, and requires a readable recovery file for each modified document.
func (d *driver) assertModifiedDocumentsAreRecoverable() {
	d.t.Helper()
	if err := d.store.FlushAutosave(d.workspace.ListDocuments()); err != nil {
		d.t.Fatal(err)
	}
	encodeFile := func(file experiment.File) string {
		var content bytes.Buffer
		_ = file.Write(&content)
		return content.String()
	}
	files := readRecoveryFiles(d.t, d.host)
	for _, doc := range d.workspace.ListDocuments() {
		expected := encodeFile(doc.ToFile())
		if doc.IsModified() && !slices.ContainsFunc(files, func(file experiment.File) bool { return encodeFile(file) == expected }) {
			d.t.Errorf("none of %d recovery files holds the modified document of %s:\n%.1500s", len(files), doc.Scene.ID, expected)
		}
	}
}

func TestDrawingSurvivesOpeningLessonAndClosing(t *testing.T) {
	for _, lessonID := range []string{"som/twisted-map", "hamming/maxnet"} {
		h := newSynchronousHost(t)
		d := launchApp(t, Config{Host: h})
		drawing := d.drawPoints(200)
		d.openLesson(lessonID, nil)
		d.closeWindow()
		assertDrawingsAreRecovered(t, h, drawing)
	}
}

func TestDrawingSurvivesLaterLaunchesAndIsOfferedOnce(t *testing.T) {
	h := newSynchronousHost(t)
	d := launchApp(t, Config{Host: h})
	drawing := d.drawPoints(200)
	d.closeWindow()
	for _, expectedToastCount := range []int{1, 0} {
		d = launchSource(t, h, "tsp")
		if len(d.toasts) != expectedToastCount {
			t.Errorf("toast count = %d, expected %d", len(d.toasts), expectedToastCount)
		}
		d.goToStep(100)
		d.waitForAutosave()
		d.closeWindow()
	}
	assertDrawingsAreRecovered(t, h, drawing)
}

func TestStartupToastResumesNewestWorkAfterCrash(t *testing.T) {
	h := newSynchronousHost(t)
	crashed := launchApp(t, Config{Host: h})
	drawing := crashed.drawPoints(200)
	crashed.waitForAutosave()
	d := launchSource(t, h, "tsp")
	d.clickControls("toast-action/startup/0")
	d.waitUntilIdle()
	d.assertRows(drawing)
	if !slices.Equal(d.getWeights(), crashed.getWeights()) {
		t.Error("the resumed weights differ")
	}
}

func TestTwoWindowsKeepSeparateRecoveryFiles(t *testing.T) {
	h := newSynchronousHost(t)
	first := launchApp(t, Config{Host: h})
	firstDrawing := first.drawPoints(200)
	first.waitForAutosave()
	second := launchApp(t, Config{Host: h})
	secondDrawing := second.drawPoints(300)
	second.closeWindow()
	first.closeWindow()
	assertDrawingsAreRecovered(t, h, firstDrawing, secondDrawing)
}

func TestWindowRewritesRecoveryFileThatAnotherWindowTakes(t *testing.T) {
	h := newSynchronousHost(t)
	first := launchApp(t, Config{Host: h})
	firstDrawing := first.drawPoints(200)
	first.waitForAutosave()

	second := launchSource(t, h, "tsp")
	second.showAllUnsaved()
	second.clickControls("unsaved/0/discard", "discard", "close")
	assertRecoveryFileCount(t, h, 0)
	first.waitForAutosave()

	second.openUnsavedExperiment(0)
	second.assertRows(firstDrawing)
	secondDrawing := second.drawPoints(300)
	second.closeWindow()
	first.closeWindow()
	assertDrawingsAreRecovered(t, h, firstDrawing, secondDrawing)
}

func TestDiscardKeepsFileThatChangedAfterItWasListed(t *testing.T) {
	h := newSynchronousHost(t)
	first := launchApp(t, Config{Host: h})
	first.drawPoints(200)
	first.waitForAutosave()
	second := launchSource(t, h, "tsp")
	second.showAllUnsaved()
	drawing := first.drawPoints(300)
	first.closeWindow()
	second.clickControls("unsaved/0/discard", "discard")
	second.assertTextVisible("has just changed")
	assertDrawingsAreRecovered(t, h, drawing)
}

func TestSupersededDocumentsStayReachableWithBoundedMemory(t *testing.T) {
	h := newSynchronousHost(t)
	d := launchApp(t, Config{Host: h})
	var drawings [][][]float64
	for i := range 10 {
		drawings = append(drawings, d.drawPoints(200+10*float64(i)))
		d.waitForAutosave()
		d.showError(d.openDocument(newDefaultFile(scenes.All[0]), ""))
		d.runFrames(2)
	}
	documentCount, unsavedCount := len(d.workspace.ListDocuments()), len(d.listUnsavedExperiments())
	if documentCount != 9 || unsavedCount != 10 {
		t.Errorf("documentCount = %d, unsavedCount = %d; expected 9 and 10", documentCount, unsavedCount)
	}
	d.clickControls("lessons", "unsaved/show-all", "unsaved/9")
	d.waitUntilIdle()
	d.assertRows(drawings[0])
	d.closeWindow()
	assertDrawingsAreRecovered(t, h, drawings...)
}

func TestSwitchingScenesDoesNotReplaceDrawing(t *testing.T) {
	h := newSynchronousHost(t)
	d := launchApp(t, Config{Host: h})
	somDrawing := d.drawPoints(200)
	d.clickControls("scene", "menu/k-means")
	kmeansDrawing := d.drawPoints(300)
	d.clickControls("scene", "menu/Self-organizing map")
	d.assertRows(kmeansDrawing)
	d.closeWindow()
	assertDrawingsAreRecovered(t, h, somDrawing, kmeansDrawing)
}

func TestOpeningPlayingAndRestartingWriteNoRecoveryFile(t *testing.T) {
	h := newSynchronousHost(t)
	d := launchSource(t, h, "som/twisted-map")
	d.goToStep(50)
	d.typeText("r")
	d.clickControls("scene", "menu/k-means")
	d.typeText("r")
	d.typeText("n")
	d.waitForOneRecoveryFile()
	d.pressKeys('z')
	d.closeWindow()
	assertRecoveryFileCount(t, h, 0)
}

func (d *driver) waitForOneRecoveryFile() {
	d.t.Helper()
	d.goToStep(1)
	d.waitForAutosave()
	if fileCount := len(readRecoveryFiles(d.t, d.host)); fileCount != 1 {
		d.t.Fatalf("recovery file count = %d, expected 1", fileCount)
	}
}

func TestSaveRemovesRecoveryFileUntilNextChange(t *testing.T) {
	h := newSynchronousHost(t)
	d := launchApp(t, Config{Host: h})
	d.drawPoints(200)
	d.waitForOneRecoveryFile()
	d.pressKeys('s')
	d.typeText("mine")
	d.pressKeys(widget.KeyEnter)
	d.waitForAutosave()
	assertRecoveryFileCount(t, h, 0)
	d.pressKeys('z')
	d.closeWindow()

	d = launchSource(t, h, "tsp")
	d.showAllUnsaved()
	d.assertTextVisible("mine.toml")
	d.clickControls("unsaved/0")
	d.pressKeys('s', widget.KeyEnter)
	d.assertTextVisible("mine.toml already exists")
	d.pressKeys(widget.KeyEnter)
	d.closeWindow()
	assertRecoveryFileCount(t, h, 0)
}

func TestFailedSaveKeepsRecoveryFile(t *testing.T) {
	h := newSynchronousHost(t)
	d := launchApp(t, Config{Host: h})
	drawing := d.drawPoints(200)
	d.pressKeys('s')
	d.fillField("name", "missing/mine")
	d.assertTextVisible("Cannot write")
	d.closeWindow()
	assertDrawingsAreRecovered(t, h, drawing)
}

func TestDiscardNeedsConfirmationAndRemovesOnlyItsExperiment(t *testing.T) {
	h := newSynchronousHost(t)
	var drawings [][][]float64
	var d *driver
	for i := range 3 {
		d = launchApp(t, Config{Host: h})
		drawings = append(drawings, d.drawPoints(200+50*float64(i)))
		if i < 2 {
			d.closeWindow()
		}
	}
	d.showAllUnsaved()
	d.clickControls("unsaved/1/discard")
	d.pressKeys(widget.KeyEnter, widget.KeyEscape)
	d.waitForAutosave()
	assertRecoveryFileCount(t, h, 3)
	d.clickControls("unsaved/1/discard", "discard", "unsaved/0/discard", "discard") // the newest file, then the active document
	d.closeWindow()
	assertDrawingsAreRecovered(t, h, drawings[0])

	d = launchApp(t, Config{Host: h})
	d.clickControls("new-seed")
	d.showAllUnsaved()
	d.clickControls("unsaved/discard-all", "discard")
	d.assertTextVisible("There is none.")
	d.closeWindow()
	assertRecoveryFileCount(t, h, 0)
}

func TestGalleryShowsReleasedAutosavesWithImageAndDate(t *testing.T) {
	for _, writeErr := range []error{nil, errors.New("read-only")} {
		h := newSynchronousHost(t)
		for _, fileName := range []string{"previous.toml", "autosave.toml"} {
			content, err := os.ReadFile(filepath.Join("..", "storage", "testdata", "released", fileName))
			if err := errors.Join(err, host.WriteBytes(h, filepath.Join(h.Directories.State, fileName), content)); err != nil {
				t.Fatal(err)
			}
		}
		info, _ := h.GetFileInfo(filepath.Join(h.Directories.State, "autosave.toml"))
		h.WriteErr = writeErr
		d := launchSource(t, h, "tsp")
		d.clickControls("lessons")
		d.assertTextVisible("UNSAVED WORK", info.ModTime().Format("2006-01-02 15:04"))
		for _, id := range []string{"unsaved/0", "unsaved/1"} {
			if !slices.ContainsFunc(d.output.DisplayList.Ops, func(op render.Op) bool {
				return op.Kind == render.OpBitmap && d.getControlBounds(id).Contains(op.Bounds.GetCenter())
			}) {
				t.Errorf("%s has no image", id)
			}
		}
		for index, expectedStep := range []int{45, 321} {
			d = launchSource(t, h, "tsp")
			d.openUnsavedExperiment(index)
			if step := d.getDocument().GetPosition().Step; step != expectedStep {
				t.Errorf("step = %d with writeErr %v, expected %d", step, writeErr, expectedStep)
			}
		}
	}
}

func TestUnreadableRecoveryFileIsReportedAndKept(t *testing.T) {
	for content, expectedText := range map[string]string{
		"": "line 1", "format = 1\n[[run]]\nscene = \"so": "line 3", "format = 99": "newer Selforg",
	} {
		h := newSynchronousHost(t)
		for _, fileName := range []string{"unsaved-a.toml", ".selforg-ABCDEFGHIJ.part"} { // the latter remains after a crash in a write
			if err := host.WriteBytes(h, filepath.Join(h.Directories.State, fileName), []byte(content)); err != nil {
				t.Fatal(err)
			}
		}
		d := launchApp(t, Config{Host: h})
		d.showAllUnsaved()
		d.assertTextVisible("Unreadable file")
		d.clickControls("unsaved/0")
		d.assertTextVisible(expectedText)
		d.closeWindow()
		assertRecoveryFileCount(t, h, 1)
		if actual, _ := h.ReadFile(d.store.ListRecoveryFiles()[0].Path); string(actual) != content {
			t.Errorf("content = %q, expected %q", actual, content)
		}
	}
}

func TestWriteFailureIsReportedAndClosingAsks(t *testing.T) {
	for expectedCause, breakHost := range map[string]func(*hosttest.MemoryHost){
		"disk full":          func(h *hosttest.MemoryHost) { h.WriteErr = errors.New("disk full") },
		"no writable folder": func(h *hosttest.MemoryHost) { h.Directories.State = "" },
	} {
		h := newSynchronousHost(t)
		breakHost(h)
		launchApp(t, Config{Host: h}).closeWindow() // nothing is modified

		d := launchApp(t, Config{Host: h})
		d.drawPoints(200)
		d.assertTextVisible("cannot be kept automatically", expectedCause)
		for _, buttonID := range []string{"cancel", "discard"} {
			d.RequestClose()
			d.runFrames(2)
			d.assertTextVisible("Close without saving?", "1 experiment")
			d.clickControls(buttonID)
			if d.ShouldClose() != (buttonID == "discard") {
				t.Errorf("ShouldClose = %t after %s", d.ShouldClose(), buttonID)
			}
		}
	}
}

func TestCloseConfirmationSavesInactiveDocument(t *testing.T) {
	h := newSynchronousHost(t)
	h.Directories.State = ""
	d := launchApp(t, Config{Host: h})
	drawing := d.drawPoints(200)
	d.openLesson("som/twisted-map", nil)
	d.RequestClose()
	d.runFrames(2)
	d.clickControls("confirm", "confirm")
	d.closeWindow()
	d = launchApp(t, Config{Host: h})
	d.dropFile(d.getTestPath("som.toml"))
	d.assertRows(drawing)
}

func TestFailedWriteKeepsEarlierFileAndIsRepeated(t *testing.T) {
	h := newSynchronousHost(t)
	d := launchApp(t, Config{Host: h})
	d.clickControls("new-seed")
	d.waitForOneRecoveryFile()
	assertRecoveredSeed := func(expected int) {
		t.Helper()
		if actual := readRecoveryFiles(t, h)[0].Runs[0].Settings.Get(settings.Seed); actual != expected {
			t.Errorf("recovered seed = %d, expected %d", actual, expected)
		}
	}
	h.WriteErr = errors.New("disk full")
	d.clickControls("new-seed")
	for _, expectedToastCount := range []int{1, 0} { // consecutive errors are reported once
		d.toasts = nil
		d.input.ElapsedTime += 4 * time.Second
		if d.runFrames(2); len(d.toasts) != expectedToastCount {
			t.Errorf("toast count = %d, expected %d", len(d.toasts), expectedToastCount)
		}
	}
	assertRecoveredSeed(2)
	h.WriteErr = nil
	d.goToStep(1)
	d.waitForAutosave()
	assertRecoveredSeed(3)
}

func TestUndoDoesNotCrossDocuments(t *testing.T) {
	d := launchScene(t, "som", "")
	for fileName, seed := range map[string]string{"a.toml": "11", "b.toml": "22"} {
		d.writeTestFile(fileName, "format = 1\n[[run]]\nscene = 'som'\n[run.settings]\nseed = "+seed)
	}
	d.dropFile(d.getTestPath("a.toml"))
	d.clickControls("new-seed")
	d.dropFile(d.getTestPath("b.toml"))
	d.pressKeys('z', 'z', 's', widget.KeyEnter, widget.KeyEnter)
	d.waitUntilIdle()
	if content := d.readTestFile("b.toml"); !bytes.Contains(content, []byte("\nseed = 22\n")) {
		t.Errorf("b.toml was not saved with its own seed:\n%s", content)
	}
	d.openUnsavedExperiment(0)
	d.pressKeys('z')
	if seed := d.getSettingValue("seed").Number; seed != 11 || d.output.Title != "a.toml – Selforg" {
		t.Errorf("seed = %v in %q, expected 11 in a.toml", seed, d.output.Title)
	}
}

func TestExportDoesNotReplaceImportedTable(t *testing.T) {
	const content = "x,y\n1.5,2.5\n3.5,1.5\n0.5,4.5\n"
	for _, isFromCommandLine := range []bool{false, true} {
		h := newSynchronousHost(t)
		config, path := Config{Host: h}, hosttest.WriteTestFile(t, h, "table.csv", content)
		if isFromCommandLine {
			config.InputPaths = []string{path}
		}
		d := launchApp(t, config)
		if !isFromCommandLine {
			d.dropFile(path)
			d.clickControls("confirm")
		}
		d.goToStep(10)
		d.clickControls("export", "format", "menu/CSV table", "confirm")
		d.fillField("name", "../documents/table.csv")
		d.clickControls("confirm")
		d.assertTextVisible("was not replaced")
		if actual := string(d.readTestFile("table.csv")); actual != content {
			t.Errorf("table.csv = %q, expected %q", actual, content)
		}
	}
}

func TestModifiedDocumentKeepsRecoveryFileAfterPanic(t *testing.T) {
	h := newSynchronousHost(t)
	d := launchApp(t, Config{Host: h})
	drawing := d.drawPoints(200)
	d.dialog = &panickingDialog{}
	d.consumePanic()
	d.closeWindow()
	assertDrawingsAreRecovered(t, h, drawing)
}

// Each edit gives a document a unique title. A title may disappear only when its document is edited again.
func TestRandomOperationsInTwoWindowsLoseNoEdit(t *testing.T) {
	for seed := range uint64(4) {
		random, h := rand.New(rand.NewPCG(seed, 0)), newSynchronousHost(t)
		windows := []*driver{launchSource(t, h, "oja"), launchSource(t, h, "oja")}
		expectedTitles := map[string]bool{}
		for operationIndex := range 60 {
			windowIndex := random.IntN(len(windows))
			d := windows[windowIndex]
			switch unsaved := d.listUnsavedExperiments(); random.IntN(6) {
			case 0, 1:
				title := strconv.Itoa(operationIndex)
				delete(expectedTitles, d.getDocument().Player.Title)
				expectedTitles[title] = true
				d.getDocument().EditPresentation(func(p *experiment.Player) { p.Title = title })
			case 2:
				d.showError(d.openDocument(newDefaultFile(d.getDocument().Scene), ""))
			case 3:
				if len(unsaved) > 0 {
					unsaved[random.IntN(len(unsaved))].Open()
				}
			case 4:
				d.input.ElapsedTime += 4 * time.Second
			case 5:
				d.closeWindow()
				windows[windowIndex] = launchSource(t, h, "oja")
			}
			windows[windowIndex].runFrames(1)
		}
		for _, d := range windows {
			d.closeWindow()
		}
		for _, file := range readRecoveryFiles(t, h) {
			delete(expectedTitles, file.Title)
		}
		if len(expectedTitles) > 0 {
			t.Errorf("seed %d: the edits %v were lost", seed, expectedTitles)
		}
	}
}
