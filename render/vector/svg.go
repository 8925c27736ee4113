package vector

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strconv"

	"selforg/render"
)

// WriteSVG writes list as SVG, with one user unit per pixel.
func WriteSVG(w io.Writer, list *render.DisplayList) error {
	const rootTagFormat = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" stroke-linecap="round">`
	var buffer bytes.Buffer
	fmt.Fprintf(&buffer, rootTagFormat+"\n", list.Width, list.Height)
	clipIDs := map[render.Rect]int{}
	for i := range list.Ops {
		op := &list.Ops[i]
		clip := getEffectiveClip(op)
		if !clip.IsEmpty() && clipIDs[clip] == 0 {
			clipIDs[clip] = len(clipIDs) + 1
			fmt.Fprintf(&buffer, `<clipPath id="clip%d"><rect x="%g" y="%g" width="%g" height="%g"/></clipPath>`+"\n",
				clipIDs[clip], clip.X, clip.Y, clip.W, clip.H)
		}
		writeElement(&buffer, op)
		if !clip.IsEmpty() {
			fmt.Fprintf(&buffer, ` clip-path="url(#clip%d)"`, clipIDs[clip])
		}
		buffer.WriteString("/>\n")
	}
	buffer.WriteString("</svg>\n")
	_, err := buffer.WriteTo(w)
	return err
}

func formatNumber(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64) }

func formatPoint(p render.Point) string { return formatNumber(p.X) + " " + formatNumber(p.Y) }

// writeElement writes the SVG element for op without closing its tag.
func writeElement(buffer *bytes.Buffer, op *render.Op) {
	if op.Kind == render.OpCircle {
		fmt.Fprintf(buffer, `<circle cx="%s" cy="%s" r="%s"`, formatNumber(op.A.X), formatNumber(op.A.Y), formatNumber(op.Radius))
	} else {
		fmt.Fprintf(buffer, `<path d="%s"`, formatPathData(convertToPath(op)))
	}
	color := fmt.Sprintf("#%02X%02X%02X", op.Color.R, op.Color.G, op.Color.B)
	if op.Width > 0 {
		fmt.Fprintf(buffer, ` fill="none" stroke="%s" stroke-width="%s" stroke-linejoin="round"`, color, formatNumber(op.Width))
	} else {
		fmt.Fprintf(buffer, ` fill="%s"`, color)
	}
	if op.Color.A < 255 {
		fmt.Fprintf(buffer, ` opacity="%s"`, formatNumber(float64(op.Color.A)/255))
	}
	if op.Text != nil {
		buffer.WriteString(` aria-label="`)
		_ = xml.EscapeText(buffer, []byte(op.Text.String)) // writing to memory cannot fail
		buffer.WriteString(`"`)
	}
}

func formatPathData(path vectorPath) []byte {
	var data []byte
	for _, segment := range path.segments {
		switch {
		case segment.IsMoveTo:
			data = append(data, "M"+formatPoint(segment.End)...)
		case isLineSegment(segment):
			data = append(data, "L"+formatPoint(segment.End)...)
		default:
			data = append(data, "C"+formatPoint(segment.C1)+" "+formatPoint(segment.C2)+" "+formatPoint(segment.End)...)
		}
	}
	if path.isClosed {
		data = append(data, 'Z')
	}
	return data
}
