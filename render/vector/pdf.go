package vector

import (
	"io"

	"codeberg.org/go-pdf/fpdf"

	"selforg/render"
)

// WritePDF writes list as a one-page PDF, with one point per pixel.
func WritePDF(w io.Writer, list *render.DisplayList) error {
	pdf := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: float64(list.Width), Ht: float64(list.Height)}})
	pdf.SetProducer("Selforg", false)
	pdf.AddPage()
	pdf.SetLineCapStyle("round")
	pdf.SetLineJoinStyle("round")
	alpha := uint8(255)
	for i := range list.Ops {
		op := &list.Ops[i]
		if op.Color.A != alpha {
			alpha = op.Color.A
			pdf.SetAlpha(float64(alpha)/255, "Normal")
		}
		clip := getEffectiveClip(op)
		if !clip.IsEmpty() {
			pdf.ClipRect(clip.X, clip.Y, clip.W, clip.H, false)
		}
		drawPDFPath(pdf, convertToPath(op), op.Color)
		if !clip.IsEmpty() {
			pdf.ClipEnd()
		}
	}
	return pdf.Output(w)
}

func drawPDFPath(pdf *fpdf.Fpdf, path vectorPath, color render.Color) {
	style := "F"
	if path.strokeWidth > 0 {
		style = "D"
		pdf.SetDrawColor(int(color.R), int(color.G), int(color.B))
		pdf.SetLineWidth(path.strokeWidth)
	} else {
		pdf.SetFillColor(int(color.R), int(color.G), int(color.B))
	}
	for _, segment := range path.segments {
		switch {
		case segment.IsMoveTo:
			pdf.MoveTo(segment.End.X, segment.End.Y)
		case isLineSegment(segment):
			pdf.LineTo(segment.End.X, segment.End.Y)
		default:
			pdf.CurveBezierCubicTo(segment.C1.X, segment.C1.Y, segment.C2.X, segment.C2.Y, segment.End.X, segment.End.Y)
		}
	}
	if path.isClosed {
		pdf.ClosePath()
	}
	pdf.DrawPath(style)
}
