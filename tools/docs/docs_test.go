package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"selforg/internal/atomicfile"
	"selforg/scenes"
)

func TestGeneratedSectionsAreUpToDate(t *testing.T) {
	t.Chdir("../..")
	for _, p := range listGeneratedPages() {
		expected, err := p.regenerateContent()
		if actual, _ := os.ReadFile(p.path); err != nil || string(actual) != expected {
			t.Errorf("%s is out of date: go run ./tools/docs (%v)", p.path, err)
		}
	}
}

var (
	linkPattern     = regexp.MustCompile(`\]\(([^):#]+)[)#]`)
	lessonIDPattern = regexp.MustCompile("[` ](([a-z0-9-]+)/[a-z0-9-]+)[` \n]")
)

func TestLinkTargetsAndLessonIDsExist(t *testing.T) {
	t.Chdir("../..")
	topLevelPaths, _ := filepath.Glob("docs/*.md")
	nestedPaths, _ := filepath.Glob("docs/*/*.md")
	for _, path := range slices.Concat(topLevelPaths, nestedPaths, []string{"README.md"}) {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range linkPattern.FindAllStringSubmatch(string(content), -1) {
			if !atomicfile.PathExists(filepath.Join(filepath.Dir(path), match[1])) {
				t.Errorf("%s links to %s, which is missing", path, match[1])
			}
		}
		for _, match := range lessonIDPattern.FindAllStringSubmatch(string(content), -1) {
			if _, sceneErr := scenes.All.FindScene(match[2]); sceneErr == nil || strings.HasPrefix(match[1], "playlist/") {
				if _, err := scenes.All.OpenExperiment(match[1]); err != nil {
					t.Errorf("%s: %v", path, err)
				}
			}
		}
	}
}
