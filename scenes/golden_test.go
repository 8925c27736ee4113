package scenes_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/render"
	"selforg/render/rendertest"
	"selforg/scenes/kit/sceneview"
)

var updateGolden = flag.Bool("update-golden", false, "rewrite the display list summaries in testdata/golden")

const (
	goldenWidth, goldenHeight = 1280, 720
	// maxGoldenStep is low so that training cannot amplify rounding differences between processors.
	maxGoldenStep = 30
	goldenHeader  = "# Written by go test ./scenes -run Golden -update-golden.\n" +
		"# shape, nearest 4-level RGBA color, count; then mean center, its standard deviation and mean size, in % of the frame"
)

func TestDisplayListsMatchGoldenFiles(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		path, actual := filepath.Join("testdata", "golden", scene.ID+".txt"), summarizeScene(t, scene)
		if *updateGolden {
			if err := os.WriteFile(path, []byte(strings.Join(actual, "\n")+"\n"), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatalf("%v (for a new scene, run this test with -update-golden)", err)
		}
		expected := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(content), "\r\n", "\n")), "\n")
		for i := range min(len(actual), len(expected)) {
			if !areLinesEquivalent(actual[i], expected[i]) {
				t.Fatalf("%s:%d differs (if intended, run with -update-golden)\nactual:   %s\nexpected: %s", path,
					i+1, actual[i], expected[i])
			}
		}
		if len(actual) != len(expected) {
			t.Errorf("%s: the summary has %d lines, expected %d", path, len(actual), len(expected))
		}
	})
}

// summarizeScene returns the lines of a golden file: the default panels in four states, then each other panel alone.
func summarizeScene(t *testing.T, scene *sceneview.Scene) []string {
	t.Helper()
	defaults := scene.GetDefaultSettings()
	player, lines := newPlayer(t, experiment.NewSingleRun(defaults)), strings.Split(goldenHeader, "\n")
	appendFrame := func(title string, view sceneview.View) {
		lines = append(lines, "", fmt.Sprintf("== step %d, %s", player.GetPosition().Step, title))
		lines = append(lines, summarizeDisplayList(drawFrame(player, view, goldenWidth, goldenHeight, nil))...)
	}
	appendFrame("initial state", sceneview.View{})
	player.SeekTo(run.Position{Step: 2, Phase: 1, Fraction: 0.37})
	appendFrame("second phase", sceneview.View{})
	player.SeekTo(run.NewPositionAfter(min(maxGoldenStep, player.GetEndStep())))
	appendFrame("slide at high speed", sceneview.View{IsSlide: true, StepsPerSecond: 60})

	queryInput := slices.Repeat([]float64{0.37}, defaults.GetTable().GetDimension())
	if rows := defaults.GetTable().Rows; len(rows) > 0 {
		queryInput = rows[0]
	}
	appendFrame("slide in inference mode", sceneview.View{IsSlide: true, InferenceMode: true, QueryInput: queryInput})

	panels, overlays := listPanelIDs(scene, defaults)
	defaultPanels := scene.GetDefaultPanels(defaults, false)
	for i, id := range panels {
		if i == 0 && len(overlays) > 0 {
			player.PanelIDs = append([]string{id}, overlays...)
		} else {
			player.PanelIDs = []string{id}
			if slices.Contains(defaultPanels, id) {
				continue
			}
		}
		appendFrame("panels "+strings.Join(player.PanelIDs, ","), sceneview.View{HideTitle: true, HideCaptions: true, HideFormulaBar: true})
	}
	return lines
}

// summarizeDisplayList returns one line per combination of shape and quantized color, and one line with all texts.
func summarizeDisplayList(displayList *render.DisplayList) []string {
	shapeNames := map[render.OpKind]string{
		render.OpBox: "box", render.OpCircle: "circle", render.OpPolyline: "line", render.OpPolygon: "polygon",
		render.OpBitmap: "bitmap", render.OpText: "text",
	}
	quantizeChannel := func(value uint8) int { return (int(value) + 42) / 85 * 5 }
	boundsByGroup := map[string][]render.Rect{}
	for _, op := range displayList.Ops {
		group := fmt.Sprintf("%-7s #%x%x%x%x", shapeNames[op.Kind],
			quantizeChannel(op.Color.R), quantizeChannel(op.Color.G), quantizeChannel(op.Color.B), quantizeChannel(op.Color.A))
		boundsByGroup[group] = append(boundsByGroup[group], op.Bounds)
	}
	var lines []string
	for _, group := range slices.Sorted(maps.Keys(boundsByGroup)) {
		lines = append(lines, group+" "+formatBoundsStatistics(boundsByGroup[group]))
	}
	return append(lines, "texts: "+strings.Join(rendertest.ListTexts(displayList), "|")+"|")
}

func formatBoundsStatistics(bounds []render.Rect) string {
	var meanX, meanY, meanWidth, meanHeight, varianceX, varianceY float64
	count := float64(len(bounds))
	for _, r := range bounds {
		meanX, meanY = meanX+r.GetCenter().X/count, meanY+r.GetCenter().Y/count
		meanWidth, meanHeight = meanWidth+r.W/count, meanHeight+r.H/count
	}
	for _, r := range bounds {
		dx, dy := r.GetCenter().X-meanX, r.GetCenter().Y-meanY
		varianceX, varianceY = varianceX+dx*dx/count, varianceY+dy*dy/count
	}
	formatPercentages := func(x, y float64) string { return fmt.Sprintf("%.1f,%.1f", 100*x/goldenWidth, 100*y/goldenHeight) }
	return fmt.Sprintf("%d at %s ± %s size %s", len(bounds), formatPercentages(meanX, meanY),
		formatPercentages(math.Sqrt(varianceX), math.Sqrt(varianceY)), formatPercentages(meanWidth, meanHeight))
}

var decimalPattern = regexp.MustCompile(`[-−]?\d+\.(\d+)`)

// areLinesEquivalent reports whether two lines are equal, except that each decimal fraction may differ by 1 in its last digit.
func areLinesEquivalent(actual, expected string) bool {
	if decimalPattern.ReplaceAllString(actual, "\x00") != decimalPattern.ReplaceAllString(expected, "\x00") {
		return false
	}
	parseDecimal := func(text string) float64 {
		value, _ := strconv.ParseFloat(strings.Replace(text, "−", "-", 1), 64) // text matches decimalPattern
		return value
	}
	return slices.EqualFunc(decimalPattern.FindAllStringSubmatch(actual, -1), decimalPattern.FindAllStringSubmatch(expected, -1),
		func(a, b []string) bool {
			return math.Abs(parseDecimal(a[0])-parseDecimal(b[0])) < 1.5*math.Pow10(-len(b[1]))
		})
}
