package app

import (
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"selforg/internal/i18n"
	"selforg/sim/widget"
)

func TestGallerySearchMatchesWordPrefixesAndChinese(t *testing.T) {
	for _, testCase := range []struct{ language, query, title string }{
		{i18n.English, "art", "ART1"}, {i18n.English, "K-Means", "k-means"}, {i18n.Chinese, "扭曲", "扭曲的网格"},
		{i18n.Chinese, "模糊art", "模糊 ART"}, {i18n.English, "five learning rules", "Delta rule"},
	} {
		d := launchApp(t, Config{Language: testCase.language})
		d.clickControls("lessons")
		d.typeText(testCase.query)
		d.pressKeys(widget.KeyEnter)
		if d.output.Title != testCase.title+" – Selforg" {
			t.Errorf("%q opens %q", testCase.query, d.output.Title)
		}
	}
}

func TestGalleryScrollsByKeyAndListsRecentFiles(t *testing.T) {
	d := launchScene(t, "oja", "")
	d.pressKeys('s')
	d.typeText("mine") // replaces the proposed file name
	d.pressKeys(widget.KeyEnter)
	d.waitUntilIdle()
	if !d.host.PathExists(d.getTestPath("mine.toml")) {
		t.Fatalf("path = %q, expected mine.toml", d.getDocument().Path)
	}
	d.clickControls("scene", "menu/ART1", "lessons")
	initialY := d.getControlBounds("card/som").Y
	d.pressKeys(widget.KeyPageDown)
	if d.getControlBounds("card/som").Y > initialY-400 {
		t.Error("PageDown does not scroll")
	}
	d.pressKeys(widget.KeyPageUp)
	d.clickControls("recent/0")
	d.waitUntilIdle()
	if d.output.Title != "mine.toml – Selforg" {
		t.Errorf("title = %q, expected that of mine.toml", d.output.Title)
	}
}

func TestClickPositionsCaret(t *testing.T) {
	d := launchScene(t, "som", "")
	d.clickControls("file", "menu/Title and caption…")
	d.typeText("opens")
	d.dragPointer(d.getControlBounds("caption").At(0, 0.5).Shift(4, 0))
	d.typeText("It ")
	d.pressKeys(widget.KeyEnter)
	if d.getDocument().Player.Captions[0].Text != "It opens" {
		t.Errorf("captions = %v, expected \"It opens\"", d.getDocument().Player.Captions)
	}
}

func TestHelpLocalizesSpaceKey(t *testing.T) {
	d := launchApp(t, Config{Language: i18n.Chinese})
	d.typeText("?")
	d.assertTextVisible(" 空格 ")
}

func TestExportChoicesPersistUntilDocumentChanges(t *testing.T) {
	d := launchScene(t, "som", "")
	d.goToStep(500)
	d.pressKeys('e')
	d.fillField("from", "123")
	d.fillField("title", "My slide")
	d.pressKeys(widget.KeyEscape, 'e')
	d.assertTextVisible("123", "My slide")
	d.fillField("hold", "invalid")
	if toastBounds := d.getControlBounds("dismiss/error"); toastBounds.Y > d.getControlBounds("format").GetBottom() {
		t.Errorf("the toast at %v is not at the top of the dialog", toastBounds)
	}
	d.pressKeys(widget.KeyEscape)
	d.goToStep(700)
	d.pressKeys('e')
	if strings.Contains(d.getVisibleText(), "My slide") {
		t.Error("the export title was kept after a seek")
	}
}

func TestSheetMenuRemainsAfterEmptySheetError(t *testing.T) {
	d, workbook := launchScene(t, "som", ""), excelize.NewFile()
	_, err := workbook.NewSheet("Notes")
	var content strings.Builder
	err = errors.Join(err,
		workbook.SetSheetCol("Sheet1", "A1", &[]int{1, 5, 2}), workbook.SetSheetCol("Sheet1", "B1", &[]int{7, 3, 4}),
		workbook.Write(&content))
	if err != nil {
		t.Fatal(err)
	}
	d.dropFile(d.writeTestFile("book.xlsx", content.String()))
	d.clickControls("sheet", "menu/Notes")
	d.waitUntilIdle()
	d.assertTextVisible("empty")
	d.clickControls("sheet", "menu/Sheet1")
	d.waitUntilIdle()
	d.assertTextVisible("3 rows, 2 features")
}
