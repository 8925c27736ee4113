package sceneview

import (
	"selforg/internal/i18n"
	"selforg/render"
)

// Diagnosis is a training fault that the metrics reveal.
type Diagnosis struct {
	ID string
	// Help names the fault and its remedy in one untranslated line that fits a small window.
	Help string
	// IsPresent runs in every frame, so it reads the recorded curves or a view cache. It must not alternate from step to step.
	IsPresent func(dc *DrawContext) bool
}

const diagnosisRowHeight = 22

func (f *frameContent) reservesDiagnosisRow() bool {
	return f.dc.IsInteractive() && f.scene.Diagnoses != nil
}

// drawDiagnosis cuts a row from the bottom of r, and draws in it the first diagnosis that is present in any run.
func (f *frameContent) drawDiagnosis(r *render.Rect) {
	if !f.reservesDiagnosisRow() {
		return
	}
	row := r.CutBottom(diagnosisRowHeight)
	for i, dc := range f.contexts {
		for _, diagnosis := range dc.scene.Diagnoses {
			if !diagnosis.IsPresent(dc) {
				continue
			}
			text, style := i18n.Translate(diagnosis.Help), dc.GetSmallStyle().WithColor(dc.WinnerText)
			if dc.IsCompared {
				text = GetRunLetter(i) + ": " + text
			}
			f.c.DrawLabel(row, style.ElideText(text, row.W), style)
			return
		}
	}
}
