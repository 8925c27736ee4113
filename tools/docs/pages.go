package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"selforg/internal/dataset/builtin"
	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes"
	"selforg/scenes/kit/sceneview"
)

// generatedPage is a Markdown file whose content below heading is generated.
type generatedPage struct {
	path, heading         string
	writeGeneratedSection func(w io.Writer)
}

func listGeneratedPages() []generatedPage {
	pages := []generatedPage{
		{"docs/scenes/README.md", "# Scenes", writeSceneIndex}, {"docs/data.md", "## Built-in data", writeDatasetIndex},
	}
	for _, scene := range scenes.All {
		pages = append(pages, generatedPage{
			getSceneFilePath(scene, ".md"), "## Settings", func(w io.Writer) { writeSceneReference(w, scene) },
		})
	}
	return pages
}

func getSceneFilePath(scene *sceneview.Scene, extension string) string {
	return "docs/scenes/" + scene.ID + extension
}

// regenerateContent returns the page's content with the generated section replaced.
func (p generatedPage) regenerateContent() (string, error) {
	content, err := os.ReadFile(p.path)
	if err != nil {
		return "", err
	}
	manualSection, _, found := strings.Cut(string(content), p.heading+"\n")
	if !found {
		return "", fmt.Errorf("%s lacks the heading %q", p.path, p.heading)
	}
	var text strings.Builder
	writeLine(&text, "%s%s\n\n<!-- The rest of this page is written by: go run ./tools/docs -->", manualSection, p.heading)
	p.writeGeneratedSection(&text)
	return text.String(), nil
}

func writeLine(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }

func writeTableHeader(w io.Writer, headings ...string) {
	writeLine(w, "\n| %s |\n|%s", strings.Join(headings, " | "), strings.Repeat("---|", len(headings)))
}

func writeTableRow(w io.Writer, cells ...string) {
	for i, cell := range cells {
		cells[i] = strings.NewReplacer("|", `\|`, "*", `\*`).Replace(cell)
	}
	writeLine(w, "| %s |", strings.Join(cells, " | "))
}

func formatInlineCode(text string) string { return "`" + text + "`" }

func writeSceneReference(w io.Writer, scene *sceneview.Scene) {
	writeLine(w, "\nA setting marked ↺ restarts the run; the others act from the next step on.")
	writeTableHeader(w, "Key", "Default", "Accepts", "Meaning")
	defaults := scene.GetDefaultSettings()
	for _, definition := range scene.Settings {
		key := formatInlineCode(definition.Key)
		defaultValue := defaults.GetValue(definition.Key).String()
		acceptedValues := definition.DescribeValidValues()
		if definition.RestartsRun {
			key += " ↺"
		}
		if definition.ComputeAuto != nil {
			defaultValue = "auto: " + defaultValue
		}
		if definition.Key == settings.Dataset.Key {
			acceptedValues = "[a built-in name](../data.md#built-in-data)"
		}
		writeTableRow(w, key, defaultValue, acceptedValues, definition.Help)
	}
	writeMetricsTable(w, scene.Metrics.Definitions)
	writeLine(w, "\n## Panels")
	writeTableHeader(w, "For `--panels`", "Shows")
	for _, panel := range scene.Panels {
		writeTableRow(w, formatInlineCode(panel.ID), panel.Name)
	}
	writeLine(w, "\n## Lessons")
	writeTableHeader(w, "Lesson", "Predict")
	for _, entry := range experiment.ListLessons(scene.ID) {
		writeTableRow(w, formatInlineCode(entry.ID), entry.Question)
	}
}

var metricUsageLabels = map[run.MetricUsage]string{run.CurveAndResult: "result, curve", run.CurveOnly: "curve", run.ResultOnly: "result"}

func writeMetricsTable(w io.Writer, metrics []run.MetricDefinition) {
	writeLine(w, "\n## Metrics")
	writeLine(w, "\n`selforg run` prints the results, and `selforg record --table curves` writes the curves.")
	writeTableHeader(w, "Key", "Label", "Reported as", "Meaning")
	for _, metric := range metrics {
		writeTableRow(w, formatInlineCode(metric.Key), metric.Label, metricUsageLabels[metric.Usage], metric.Help)
	}
}

func writeSceneIndex(w io.Writer) {
	category := ""
	for _, scene := range scenes.All {
		if scene.Category != category {
			category = scene.Category
			writeLine(w, "\n## %s", category)
			writeTableHeader(w, "Scene", "Id", "Shows", "Lessons")
		}
		writeTableRow(w, fmt.Sprintf("[%s](%s.md)", scene.Name, scene.ID), formatInlineCode(scene.ID), scene.Summary,
			fmt.Sprint(len(experiment.ListLessons(scene.ID))))
	}
}

func writeDatasetIndex(w io.Writer) {
	writeLine(w, "\nA generated set is drawn anew for each seed, with as many rows as the `points` setting says. "+
		"[NOTICE.md](../NOTICE.md) credits the measured ones.")
	writeTableHeader(w, "For `--data`", "Title", "Rows × columns")
	for _, datasetDefinition := range builtin.Definitions {
		settingValues := scenes.All[0].GetDefaultSettings()
		settingValues, _ = settingValues.WithValue(settings.Dataset.Key, settings.NewChoiceValue(datasetDefinition.Name))
		size := fmt.Sprintf("%d × %d", len(settingValues.GetTable().Rows), settingValues.GetTable().GetDimension())
		if datasetDefinition.DefaultRowCount > 0 {
			size += ", generated"
		}
		writeTableRow(w, formatInlineCode(datasetDefinition.Name), datasetDefinition.Title, size)
	}
}
