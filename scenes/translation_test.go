package scenes_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"selforg/assets"
	"selforg/internal/dataset/builtin"
	"selforg/internal/experiment"
	"selforg/internal/i18n"
	"selforg/internal/settings"
	"selforg/render"
	"selforg/render/rendertest"
	"selforg/scenes"
)

// stringInventory holds the English strings of the program.
type stringInventory struct {
	requiredLocations map[string]string // strings that require a translation, each with its first location
	isLiteral         map[string]bool   // all string literals; any of them can reach a translation call through a variable
}

var (
	markupPattern = regexp.MustCompile(
		`%[\[\]\d.]*[a-zA-Z]|\[[a-z]+:|[_^]\{[^}]*\}|\b(exp|max|min|argmin|argmax|cos|sin|arccos|tanh|log|sign|sgn|net)\b`)
	wordPattern = regexp.MustCompile(`[A-Za-z][a-z]{2,}|\b(of|to|in|is|if|by|at|or|no|on)\b`)
)

func (x stringInventory) addStrings(location string, texts ...string) {
	for _, text := range texts {
		x.isLiteral[text] = true
		if x.requiredLocations[text] == "" && wordPattern.MatchString(markupPattern.ReplaceAllString(text, " ")) {
			x.requiredLocations[text] = location
		}
	}
}

// evaluateStringLiteral returns the value of node if it is a string literal or a concatenation of string literals.
func evaluateStringLiteral(node ast.Node) (text string, ok bool) {
	switch n := node.(type) {
	case *ast.BasicLit:
		text, _ = strconv.Unquote(n.Value)
		return text, n.Kind == token.STRING
	case *ast.BinaryExpr:
		left, isLeftLiteral := evaluateStringLiteral(n.X)
		right, isRightLiteral := evaluateStringLiteral(n.Y)
		return left + right, n.Op == token.ADD && isLeftLiteral && isRightLiteral
	}
	return "", false
}

func (x stringInventory) addSourceFile(location string, file *ast.File) {
	addLiterals := func(expressions ...ast.Expr) {
		for _, e := range expressions {
			if text, ok := evaluateStringLiteral(e); ok {
				x.addStrings(location, text)
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.BasicLit, *ast.BinaryExpr:
			text, _ := evaluateStringLiteral(n)
			x.isLiteral[text] = true
		case *ast.KeyValueExpr:
			if slices.Contains([]string{"Label", "label", "Help", "help", "Singular", "Plural"}, fmt.Sprint(n.Key)) {
				addLiterals(n.Value)
			}
		case *ast.CallExpr:
			name := fmt.Sprint(n.Fun)
			if selector, ok := n.Fun.(*ast.SelectorExpr); ok {
				name = fmt.Sprint(selector.X) + "." + selector.Sel.Name
			}
			switch name {
			case "i18n.Translate", "i18n.TranslateInContext", "i18n.Sprintf", "i18n.Error", "i18n.Errorf",
				"sceneview.FormatFormula", "FormatFormula", "sceneview.NewFormulaList":
				addLiterals(n.Args[0])
			case "i18n.FormatPlural", "run.NewUniformPhases":
				addLiterals(n.Args...)
			}
		}
		return true
	})
}

func collectEnglishStrings(t *testing.T) stringInventory {
	t.Helper()
	inventory := stringInventory{map[string]string{}, map[string]bool{}}
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			inventory.addSourceFile(filepath.Base(filepath.Dir(path)), file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, generator := range builtin.Definitions {
		inventory.addStrings("data", generator.Title)
	}
	animals, _ := builtin.FindDefinition("animals")
	inventory.addStrings("animals", animals.CreateTable(0, nil).GetLabels()...)
	for _, playlist := range experiment.ListPlaylists() {
		inventory.addStrings("playlists", playlist.Title)
	}
	for _, scene := range scenes.All {
		location := strings.ReplaceAll(scene.ID, "-", "")
		inventory.addStrings(location, scene.Name, scene.Summary, scene.Category)
		for _, definition := range scene.Settings {
			inventory.addStrings(location, definition.Label, definition.Help, definition.Group)
		}
		for _, panel := range scene.Panels {
			inventory.addStrings(location, panel.Name)
		}
		for _, entry := range experiment.ListLessons(scene.ID) {
			file := openLesson(t, entry.ID)
			inventory.addStrings("lessons-"+scene.ID, file.Title, file.Lesson.Exercise)
			for _, spec := range file.Runs {
				if spec.Settings.Get(settings.Dataset) == settings.CustomDataset {
					inventory.addStrings("lessons-"+scene.ID, spec.Settings.GetTable().Name)
				}
			}
			for _, caption := range file.ListCaptions() {
				inventory.addStrings("lessons-"+scene.ID, caption.Text)
			}
		}
	}
	return inventory
}

// Missing translations are reported as TOML lines for assets/translations/zh.
func TestEveryStringHasTranslation(t *testing.T) {
	t.Parallel()
	inventory, missingByLocation := collectEnglishStrings(t), map[string][]string{}
	for _, english := range slices.Sorted(maps.Keys(inventory.requiredLocations)) {
		if i18n.GetCatalog()[english] == "" {
			location := inventory.requiredLocations[english]
			missingByLocation[location] = append(missingByLocation[location], strconv.Quote(english)+` = ""`)
		}
	}
	for _, location := range slices.Sorted(maps.Keys(missingByLocation)) {
		t.Run(location, func(t *testing.T) { t.Errorf("not translated:\n%s", strings.Join(missingByLocation[location], "\n")) })
	}
	for english := range i18n.GetCatalog() {
		if !inventory.isLiteral[english] {
			t.Errorf("%q is translated, but is not a string literal in the source", english)
		}
	}
}

var formatVerbPattern = regexp.MustCompile(`%(?:\[(\d+)\])?[\d.]*([a-zA-Z%])`)

// parseFormatVerbs maps each argument number of format to its verb letter.
func parseFormatVerbs(format string) map[int]string {
	verbsByArgument, argumentNumber := map[int]string{}, 1
	for _, match := range formatVerbPattern.FindAllStringSubmatch(format, -1) {
		if match[1] != "" {
			argumentNumber, _ = strconv.Atoi(match[1])
		}
		if match[2] != "%" {
			verbsByArgument[argumentNumber], argumentNumber = match[2], argumentNumber+1
		}
	}
	return verbsByArgument
}

func TestTranslationsPreserveVerbsAndMarkup(t *testing.T) {
	t.Parallel()
	fileByKey := map[string]string{}
	for _, fileName := range assets.ListFiles("translations/zh/*.toml") {
		var translations map[string]string
		if err := toml.Unmarshal(assets.ReadFile(fileName), &translations); err != nil {
			t.Fatal(err)
		}
		for english, chinese := range translations {
			if fileByKey[english] != "" {
				t.Errorf("%q is in both %s and %s", english, fileByKey[english], fileName)
			}
			fileByKey[english] = fileName
			var displayList render.DisplayList
			displayList.BeginFrame(100, 100, 1, render.LightTheme).DrawText(render.Point{}, strings.ReplaceAll(chinese, "\n", " "),
				render.TextStyle{Size: 15, Color: render.White})
			if len(rendertest.ListTexts(&displayList)) == 0 || displayList.Ops[0].Text.NeedsFallbackFont ||
				!maps.Equal(parseFormatVerbs(english), parseFormatVerbs(chinese)) ||
				strings.Count(english, ":") > 0 && strings.Count(chinese, "[") < strings.Count(english, "[") {
				t.Errorf("%s: %q lacks a glyph, or the arguments and colors of %q", fileName, chinese, english)
			}
		}
	}
}
