//go:build !js

package record

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"selforg/internal/dataset/importer"
	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/scenes"
	"selforg/scenes/kit/scenetest"
)

var requirePrograms = scenetest.RequirePrograms

func runProgram(t *testing.T, program string, arguments ...string) string {
	t.Helper()
	requirePrograms(t, program)
	output, err := exec.Command(program, arguments...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

func TestMP4IsH264BT709WithFastStart(t *testing.T) {
	requirePrograms(t, "ffmpeg")
	options, e := newShortOptions(), newExperiment(t, "")
	options.Size, options.DurationSeconds, options.FPS = Size{959, 540}, 1, 30
	path := writeTestRecording(t, e, "-i concat:a|b %d.mp4", options)
	streamInfo := runProgram(t, "ffprobe", "-v", "error", "-show_streams", path)
	for property := range strings.FieldsSeq(
		"codec_name=h264 pix_fmt=yuv420p width=960 height=540 color_space=bt709 color_transfer=bt709 color_primaries=bt709 " +
			"color_range=tv nb_frames=60 duration=2.000") {
		if !strings.Contains(streamInfo, property) {
			t.Errorf("ffprobe does not report %s", property)
		}
	}
	if content := readFile(t, path); bytes.Index(content, []byte("moov")) > bytes.Index(content, []byte("mdat")) {
		t.Error("the moov box follows the mdat box")
	}
	lastFramePath := filepath.Join(t.TempDir(), "last.png")
	runProgram(t, "ffmpeg", "-ss", "1.9", "-i", path, "-frames:v", "1", "-sws_flags", "accurate_rnd+full_chroma_int", lastFramePath)
	options.Size.Width = 960
	actual := computePSNR(computeMeanSquaredError(decodePNG(t, lastFramePath), decodePNG(t, writeTestRecording(t, e, "x.png", options))))
	if actual < 33 {
		t.Errorf("PSNR of the last frame = %.1f dB; expected at least 33", actual)
	}
}

// downsampleByHalf halves the image size, which averages out antialiasing differences between rasterizers.
func downsampleByHalf(frameImage *image.RGBA) *image.RGBA {
	result := image.NewRGBA(image.Rect(0, 0, frameImage.Rect.Dx()/2, frameImage.Rect.Dy()/2))
	draw.BiLinear.Scale(result, result.Rect, frameImage, frameImage.Rect, draw.Src, nil)
	return result
}

func TestVectorOutputMatchesPNG(t *testing.T) {
	t.Parallel()
	for i, scene := range scenes.All {
		if i%4 != 0 && i > 3 {
			continue // all scenes use the same drawing primitives
		}
		options, e := NewDefaultOptions(), experiment.NewSingleRun(scene.GetDefaultSettings())
		options.UseFullLayout, options.LastStep = true, 3
		expected := downsampleByHalf(decodePNG(t, writeTestRecording(t, e, "x.png", options)))
		svgPath, pdfPath := writeTestRecording(t, e, "x.svg", options), writeTestRecording(t, e, "x.pdf", options)
		runProgram(t, "rsvg-convert", svgPath, "-o", svgPath+".png")
		runProgram(t, "pdftoppm", "-r", "72", "-png", "-singlefile", pdfPath, pdfPath)
		for path, minPSNR := range map[string]float64{svgPath: 38, pdfPath: 30} {
			actual := computePSNR(computeMeanSquaredError(downsampleByHalf(decodePNG(t, path+".png")), expected))
			if actual < minPSNR || bytes.Contains(readFile(t, path), []byte("<image")) {
				t.Errorf("%s as %s is %.1f dB from the PNG", scene.ID, filepath.Ext(path), actual)
			}
		}
	}
}

func TestSVGEscapesUserText(t *testing.T) {
	e := newExperiment(t, "steps=0")
	e.Title = `"/><script>a & b</script>`
	decoder, hasTitle := xml.NewDecoder(bytes.NewReader(readFile(t, writeTestRecording(t, e, "x.svg", NewDefaultOptions())))), false
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if element, ok := token.(xml.StartElement); ok && element.Name.Local == "script" {
			t.Fatal("the title was not escaped")
		} else if ok {
			hasTitle = hasTitle || element.Attr[len(element.Attr)-1].Value == e.Title
		}
	}
	if !hasTitle {
		t.Error("the title is missing")
	}
}

func TestCSVHasBOMCRLFAndEscapedFormulas(t *testing.T) {
	table, _, err := importer.ImportTable("x.csv", []byte("id,=x,名称,y\n-7,0,=1+1,0\n8,3,\"@a,b\",-4\n"), importer.Options{})
	if err != nil {
		t.Fatal(err)
	}
	settingValues := scenetest.ApplyAssignments(t, scenes.All[0].GetDefaultSettings().WithTable(table), "rows=1 cols=2 steps=0 scale=none")
	e := experiment.Experiment{Runs: []run.Spec{{Settings: settingValues, InitialWeights: [][]float64{{0, 0}, {-100, 0.5}}}}}
	for tableKind, expected := range map[string][][]string{
		TableWeights: {{"unit", "'=x", "y"}, {"1", "0", "0"}, {"2", "-100", "0.5"}},
		TableRows: {
			{"id", "'=x", "名称", "y", "unit", "distance"}, {"-7", "0", "'=1+1", "0", "1", "0"}, {"8", "3", "'@a,b", "-4", "1", "5"},
		},
		TableCurves: {{"step", "qe", "te", "rate", "radius"}, {"0", "2.5", "0", "0.15", "1"}},
	} {
		options := NewDefaultOptions()
		options.TableKind = tableKind
		content, hasBOM := bytes.CutPrefix(readFile(t, writeTestRecording(t, e, "x.csv", options)), []byte("\uFEFF"))
		actual, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
		if err != nil || !hasBOM || !bytes.HasSuffix(content, []byte("\r\n")) || !reflect.DeepEqual(actual, expected) {
			t.Errorf("%s: %q (%v)", tableKind, actual, err)
		}
	}
}
