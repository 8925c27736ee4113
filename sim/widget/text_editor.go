package widget

import (
	"slices"
	"sort"
	"strings"
	"time"
	"unicode"

	"github.com/go-text/typesetting/segmenter"

	"selforg/render"
)

// textEditor is the state of the text field that is being edited. There is at most one.
type textEditor struct {
	id          string
	text        []rune
	caretIndex  int
	anchorIndex int  // the other end of the selection; equal to caretIndex if nothing is selected
	hasKeyboard bool // a field had keyboard focus in this frame or the previous one

	isDragging          bool
	lastClickIndex      int
	doubleClickDeadline time.Duration

	caretBounds  render.Rect
	textStartX   float64
	scrollOffset float64 // width of the text that is hidden at the left
}

// setText replaces the text and moves the caret to its end.
func (e *textEditor) setText(text string) {
	e.text = []rune(text)
	e.moveCaret(len(e.text), false)
}

func (e *textEditor) moveCaret(index int, extendsSelection bool) {
	e.caretIndex = index
	if !extendsSelection {
		e.anchorIndex = index
	}
}

func (e *textEditor) getSelection() (startIndex, endIndex int) {
	return min(e.anchorIndex, e.caretIndex), max(e.anchorIndex, e.caretIndex)
}

func (e *textEditor) selectAll() { e.anchorIndex, e.caretIndex = 0, len(e.text) }

// selectWord selects the word or number that contains or ends at index.
func (e *textEditor) selectWord(index int) {
	var textSegmenter segmenter.Segmenter
	textSegmenter.Init(e.text)
	for words := textSegmenter.WordIterator(); words.Next(); {
		if word := words.Word(); word.Offset <= index && index <= word.Offset+len(word.Text) {
			e.anchorIndex, e.caretIndex = word.Offset, word.Offset+len(word.Text)
		}
	}
}

func (e *textEditor) replaceSelection(runes []rune) {
	startIndex, endIndex := e.getSelection()
	e.text = slices.Replace(e.text, startIndex, endIndex, runes...)
	e.moveCaret(startIndex+len(runes), false)
}

// listCaretIndices returns the grapheme boundaries of the text, so that the caret never separates a letter from its marks.
func (e *textEditor) listCaretIndices() []int {
	var indices []int
	var textSegmenter segmenter.Segmenter
	textSegmenter.Init(e.text)
	for graphemes := textSegmenter.GraphemeIterator(); graphemes.Next(); {
		indices = append(indices, graphemes.Grapheme().Offset)
	}
	return append(indices, len(e.text))
}

// findCaretIndex returns the caret index nearest to x.
func (e *textEditor) findCaretIndex(x float64, style render.TextStyle) int {
	indices := e.listCaretIndices()
	return indices[sort.Search(len(indices)-1, func(i int) bool {
		return x < e.textStartX+(style.MeasureText(string(e.text[:indices[i]]))+style.MeasureText(string(e.text[:indices[i+1]])))/2
	})]
}

// applyEditingKey applies Backspace, Delete, Left, Right, Home or End.
func (e *textEditor) applyEditingKey(key Key, isShiftPressed bool) {
	isDeleting := key == KeyBackspace || key == KeyDelete
	previousIndex, nextIndex := e.getSelection()
	if previousIndex == nextIndex || isShiftPressed && !isDeleting {
		indices := e.listCaretIndices()
		previousIndex = indices[max(0, sort.SearchInts(indices, e.caretIndex)-1)]
		nextIndex = indices[min(len(indices)-1, sort.SearchInts(indices, e.caretIndex+1))]
	}
	targetIndex := map[Key]int{
		KeyBackspace: previousIndex, KeyLeft: previousIndex, KeyDelete: nextIndex, KeyRight: nextIndex, KeyHome: 0, KeyEnd: len(e.text),
	}[key]
	if !isDeleting {
		e.moveCaret(targetIndex, isShiftPressed)
		return
	}
	if e.anchorIndex == e.caretIndex {
		e.caretIndex = targetIndex
	}
	e.replaceSelection(nil)
}

// sanitizeFieldText converts text to one line. Each sequence of control characters becomes a space, or nothing at either end.
func sanitizeFieldText(text string) []rune {
	return []rune(strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "))
}
