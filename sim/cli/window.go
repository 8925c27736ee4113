package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"time"

	"selforg/internal/atomicfile"
	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/sim/app"
	"selforg/sim/window"
)

var processStartTime = time.Now()

type windowCommand struct {
	Source              string `name:"what" arg:"" optional:"" help:"A scene, a lesson, a playlist or an experiment file."`
	experimentFlags     `embed:""`
	ShowFrameStatistics bool `name:"stats" help:"Show frame times, and print them on exit."`
}

func (w *windowCommand) Run(c *commandContext) error {
	i18n.SetLanguage(cmp.Or(c.language, i18n.DetectSystemLanguage()))
	config := app.Config{Scenes: c.catalog, Language: c.language, Playlist: experiment.FindPlaylist(w.Source)}
	if w.Source != "" || !reflect.ValueOf(w.experimentFlags).IsZero() {
		var err error
		config.InitialFile, err = w.loadForDisplay(c, w.Source)
		if err != nil {
			return err
		}
		if _, err := experiment.NewPlayer(config.InitialFile.Experiment); err != nil {
			return wrapInputError(err)
		}
		if _, catalogErr := c.catalog.OpenExperiment(w.Source); catalogErr != nil && atomicfile.PathExists(w.Source) {
			config.Path, err = filepath.Abs(w.Source)
			if err != nil {
				return err
			}
		}
	}
	for _, input := range w.listInputFiles() {
		if path, err := filepath.Abs(input.path); err == nil && input.path != "" {
			config.InputPaths = append(config.InputPaths, path)
		}
	}
	if err := window.CheckDisplay(); err != nil {
		return w.addRecordingHint(c, err)
	}
	config.Host = window.NewDesktopHost()
	application, err := app.NewApp(config)
	if err != nil {
		return wrapInputError(err)
	}
	var stats *window.FrameStatistics
	if w.ShowFrameStatistics {
		stats = &window.FrameStatistics{LaunchTime: processStartTime}
		defer func() { _, _ = fmt.Fprintln(c.stdout, stats) }()
	}
	return errors.Join(w.addRecordingHint(c, window.RunApp(c.ctx, application, stats)), application.Close())
}

func (w *windowCommand) addRecordingHint(c *commandContext, err error) error {
	if errors.Is(err, window.ErrNoDisplay) {
		return fmt.Errorf("%w. Recording needs none:\n  selforg record %s -o %s.gif", err,
			cmp.Or(w.Source, c.catalog[0].ID), c.catalog[0].ID)
	}
	return err
}
