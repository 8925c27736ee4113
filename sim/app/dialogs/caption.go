package dialogs

import (
	"slices"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/sim/document"
	"selforg/sim/widget"
)

// Caption edits the title and lesson text of the document, and its caption at one step.
type Caption struct {
	step        int
	title, text string
	lesson      experiment.Lesson
}

// NewCaption returns the dialog for the current step of doc, with its texts in the current language.
func NewCaption(doc *document.Document) *Caption {
	d := &Caption{step: doc.GetPosition().Step, title: i18n.Translate(doc.Player.Title), lesson: doc.Player.Lesson}
	d.lesson.Question = i18n.Translate(d.lesson.Question)
	d.lesson.Exercise = i18n.Translate(d.lesson.Exercise)
	for _, caption := range doc.Player.Captions {
		if caption.Step == d.step {
			d.text = i18n.Translate(caption.Text)
		}
	}
	return d
}

// DrawDialog implements Dialog.
func (d *Caption) DrawDialog(env *Environment) bool {
	u := env.UI
	r, isClosed := u.DrawDialog(i18n.Translate("Title and caption"), 640, 410)
	drawField := func(id, label, placeholder string, text *string) {
		u.Canvas.DrawLabel(r.CutTop(widget.RowHeight), label, u.GetTextStyle())
		field := widget.TextField{Text: *text, Placeholder: placeholder, CommitsOnKeystroke: true}
		if inputText, changed := u.DrawTextField(id, r.CutTop(32), field); changed {
			*text = inputText
		}
		r.CutTop(8)
	}
	drawField("caption", i18n.Sprintf("Caption from step %s on", i18n.FormatInt(d.step)),
		i18n.Translate("Playing pauses here, and recordings show it"), &d.text)
	drawField("title", i18n.Translate("Title"), i18n.Translate(env.Document.Scene.Name), &d.title)
	drawField("question", i18n.Translate("Question to predict"), i18n.Translate("Makes it a lesson, which opens paused on this question"),
		&d.lesson.Question)
	drawField("try", i18n.Translate("Now try"), i18n.Translate("Shown once the lesson has played"), &d.lesson.Exercise)
	isConfirmed, isCanceled := drawButtonRow(u, &r, i18n.Translate("Done"))
	if isConfirmed {
		env.Document.EditPresentation(d.applyEdits)
	}
	return !isClosed && !isConfirmed && !isCanceled
}

func (d *Caption) applyEdits(p *experiment.Player) {
	p.Title, p.Lesson = d.title, d.lesson
	p.Lesson.IsBuiltin = false // edits must no longer truncate its captions
	p.Captions = slices.DeleteFunc(slices.Clone(p.Captions), func(c experiment.Caption) bool { return c.Step == d.step })
	if d.text != "" {
		index, _ := slices.BinarySearchFunc(p.Captions, d.step, func(c experiment.Caption, step int) int { return c.Step - step })
		p.Captions = slices.Insert(p.Captions, index, experiment.Caption{Step: d.step, Text: d.text})
	}
}
