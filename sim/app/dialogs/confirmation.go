package dialogs

import "selforg/sim/widget"

// Confirmation asks before work is discarded. Enter never discards.
type Confirmation struct {
	Title, Text  string
	DiscardLabel string
	OnDiscard    func()
	ConfirmLabel string // label of the default button, which keeps the work; "" for none
	OnConfirm    func()
	Parent       Dialog // reopened when this dialog closes; may be nil
}

// DrawDialog implements Dialog.
func (d *Confirmation) DrawDialog(env *Environment) bool {
	const width, horizontalPadding, heightWithoutText = 560, 44, 136
	u, style := env.UI, env.UI.GetTextStyle()
	textHeight := float64(len(style.WrapText(d.Text, width-horizontalPadding))) * style.GetLineHeight()
	r, isClosed := u.DrawDialog(d.Title, width, heightWithoutText+textHeight)
	buttonArea := r
	buttonRow := buttonArea.CutBottom(34)
	isDiscarded := u.DrawButton("discard", buttonRow.CutLeft(max(96, u.MeasureButton(d.DiscardLabel)+8)), d.DiscardLabel,
		widget.ButtonOutlined, "")
	isConfirmed, isCanceled := drawButtonRow(u, &r, d.ConfirmLabel)
	u.Canvas.DrawParagraph(r, d.Text, style)
	if isClosed || isCanceled || isConfirmed || isDiscarded {
		env.ShowDialog(d.Parent)
	}
	if isDiscarded {
		d.OnDiscard()
	} else if isConfirmed {
		d.OnConfirm()
	}
	return true
}
