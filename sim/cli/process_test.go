package cli

import (
	"strings"
	"testing"

	"selforg/internal/i18n"
	"selforg/scenes"
)

func TestOnlyWindowCommandShowsErrorDialog(t *testing.T) {
	t.Cleanup(func() { i18n.SetLanguage(i18n.English) })
	for commandLine, expected := range map[string]string{
		"absent.toml":                 "absent.toml",
		"window absent.toml":          "absent.toml",
		"first.toml second.toml":      "second.toml",
		"record absent.toml -o x.gif": "",
		"--lang en run absent.toml":   "",
	} {
		var message string
		exitCode := runWithoutStderr(scenes.All, strings.Fields(commandLine), func(text string) { message = text })
		if exitCode != exitUsageError || !strings.Contains(message, expected) || (message == "") != (expected == "") {
			t.Errorf("%s: exitCode = %d, message = %q, expected %d and %q", commandLine, exitCode, message, exitUsageError, expected)
		}
	}
}
