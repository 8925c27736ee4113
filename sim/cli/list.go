package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"selforg/internal/dataset/builtin"
	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

type listCommand struct {
	Source    string `name:"what" arg:"" optional:"" help:"A scene."`
	PrintJSON bool   `name:"json" help:"Print one JSON object."`
}

type sceneListing struct {
	ID       string           `json:"id"`
	Name     string           `json:"name"`
	Summary  string           `json:"summary"`
	Settings []settingListing `json:"settings"`
	Panels   []string         `json:"panels"`
}

type settingListing struct {
	Key         string    `json:"key"`
	Label       string    `json:"label"`
	Help        string    `json:"help"`
	Default     jsonValue `json:"default"`
	IsAutomatic bool      `json:"automatic,omitempty"`
	Min         *float64  `json:"min,omitempty"`
	Max         *float64  `json:"max,omitempty"`
	Choices     []string  `json:"choices,omitempty"`
	RestartsRun bool      `json:"restarts"`
}

type lessonListing struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

func (l *listCommand) Run(c *commandContext) error {
	catalog := c.catalog
	if l.Source != "" {
		scene, err := c.catalog.FindScene(strings.Split(l.Source, "/")[0])
		if err != nil {
			return wrapInputError(err)
		}
		catalog = sceneview.Catalog{scene}
	}
	var text strings.Builder
	switch {
	case l.PrintJSON:
		return json.NewEncoder(c.stdout).Encode(buildCatalogListing(catalog))
	case l.Source != "":
		describeScene(&text, catalog[0])
	default:
		text.WriteString("Scenes\n")
		for _, scene := range catalog {
			fmt.Fprintf(&text, "  %s\t%s\n", scene.ID, i18n.Translate(scene.Summary))
		}
		text.WriteString("\nLessons\n")
		for _, entry := range buildCatalogListing(catalog).Lessons {
			fmt.Fprintf(&text, "  %s\t%s\n", entry.ID, entry.Title)
		}
		text.WriteString("\nPlaylists\n")
		for _, playlist := range experiment.ListPlaylists() {
			fmt.Fprintf(&text, "  %s\t%s\n", playlist.ID, i18n.Translate(playlist.Title))
		}
		text.WriteString("\nData\n")
		for _, datasetDefinition := range builtin.Definitions {
			fmt.Fprintf(&text, "  %s\t%s\n", datasetDefinition.Name, i18n.Translate(datasetDefinition.Title))
		}
	}
	return printAlignedColumns(c.stdout, text.String())
}

type catalogListing struct {
	Scenes  []sceneListing  `json:"scenes"`
	Lessons []lessonListing `json:"lessons"`
}

func buildCatalogListing(catalog sceneview.Catalog) catalogListing {
	result := catalogListing{Lessons: []lessonListing{}}
	for _, scene := range catalog {
		sceneEntry := sceneListing{ID: scene.ID, Name: scene.Name, Summary: scene.Summary}
		defaults := scene.GetDefaultSettings()
		for _, definition := range scene.Settings {
			settingEntry := settingListing{
				Key: definition.Key, Label: definition.FormatTitle(), Help: definition.Help,
				Default: jsonValue(defaults.GetValue(definition.Key)), IsAutomatic: definition.ComputeAuto != nil,
				RestartsRun: definition.RestartsRun,
			}
			settingEntry.Choices = definition.ListSelectableChoices()
			if settingEntry.Choices == nil {
				settingEntry.Min, settingEntry.Max = &definition.Min, &definition.Max
			}
			sceneEntry.Settings = append(sceneEntry.Settings, settingEntry)
		}
		for _, panel := range scene.Panels {
			sceneEntry.Panels = append(sceneEntry.Panels, panel.ID)
		}
		for _, entry := range experiment.ListLessons(scene.ID) {
			result.Lessons = append(result.Lessons, lessonListing{entry.ID, i18n.Translate(entry.Title)})
		}
		result.Scenes = append(result.Scenes, sceneEntry)
	}
	return result
}

func describeScene(text *strings.Builder, scene *sceneview.Scene) {
	defaults := scene.GetDefaultSettings()
	fmt.Fprintf(text, "%s: %s\n\nSettings, for --set KEY=VALUE\n", scene.Name, scene.Summary)
	for _, definition := range scene.Settings {
		acceptedValues := definition.DescribeValidValues()
		if definition.Key == settings.Dataset.Key {
			acceptedValues = "a name from selforg list"
		}
		fmt.Fprintf(text, "  %s = %s\t%s\n\t  %s\n", definition.Key, defaults.GetValue(definition.Key),
			i18n.Translate(definition.Help), acceptedValues)
	}
	text.WriteString("\nPanels, for --panels\n")
	for _, panel := range scene.Panels {
		fmt.Fprintf(text, "  %s\t%s\n", panel.ID, i18n.Translate(panel.Name))
	}
	text.WriteString("\nLessons\n")
	for _, entry := range experiment.ListLessons(scene.ID) {
		fmt.Fprintf(text, "  %s\t%s\n", entry.ID, i18n.Translate(entry.Title))
	}
}
