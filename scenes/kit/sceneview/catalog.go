package sceneview

import (
	"slices"
	"strings"

	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/run"
	"selforg/internal/settings"
)

// Catalog is a list of scenes.
type Catalog []*Scene

// NewCategory sets the Category of scenes to name, applies labelScaledValues, and returns them as a catalog.
func NewCategory(name string, scenes ...*Scene) Catalog {
	for _, scene := range scenes {
		scene.Category, scene.BuildAnnotations = name, labelScaledValues(scene.BuildAnnotations)
	}
	return scenes
}

// FindScene returns the scene with the given id, or an error that lists the valid IDs.
func (c Catalog) FindScene(id string) (*Scene, error) {
	var ids []string
	for _, scene := range c {
		if scene.ID == id {
			return scene, nil
		}
		ids = append(ids, scene.ID)
	}
	return nil, i18n.Errorf("there is no scene %q; the scenes are %s", id, strings.Join(ids, ", "))
}

// GetScene returns the scene that the given settings belong to. It panics if the scene is not in c.
func (c Catalog) GetScene(settingValues settings.Values) *Scene {
	return c[slices.IndexFunc(c, func(s *Scene) bool { return &s.Definition == settingValues.GetSchema() })]
}

// FindDefinition returns the definition of the scene with that ID.
func (c Catalog) FindDefinition(id string) (*run.Definition, error) {
	scene, err := c.FindScene(id)
	if err != nil {
		return nil, err
	}
	return &scene.Definition, nil
}

// OpenExperiment returns a scene with its defaults, a lesson, or the first lesson of a playlist.
func (c Catalog) OpenExperiment(id string) (experiment.File, error) {
	if strings.Contains(id, "/") {
		return experiment.OpenLesson(id, c.FindDefinition)
	}
	scene, err := c.FindScene(id)
	if err != nil {
		return experiment.File{}, err
	}
	return experiment.File{Experiment: experiment.NewSingleRun(scene.GetDefaultSettings())}, nil
}
