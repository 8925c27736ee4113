// Package i18n translates user-visible text and formats numbers.
package i18n

import (
	"fmt"
	"maps"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/jeandeaual/go-locale"
	"github.com/pelletier/go-toml/v2"

	"selforg/assets"
)

// The supported language codes.
const (
	English = "en"
	Chinese = "zh"
)

// GetCatalog returns the Chinese translations, keyed by English text. They are loaded lazily from assets/translations/zh.
var GetCatalog = sync.OnceValue(func() map[string]string {
	catalog := map[string]string{}
	for _, name := range assets.ListFiles("translations/zh/*.toml") {
		var fileEntries map[string]string
		if err := toml.Unmarshal(assets.ReadFile(name), &fileEntries); err != nil {
			panic(fmt.Errorf("%s: %w", name, err))
		}
		maps.Copy(catalog, fileEntries)
	}
	return catalog
})

var isChinese atomic.Bool

// SetLanguage sets the language of the whole process.
func SetLanguage(language string) { isChinese.Store(language == Chinese) }

// GetLanguage returns the current language code.
func GetLanguage() string {
	if isChinese.Load() {
		return Chinese
	}
	return English
}

// DetectSystemLanguage returns Chinese if that is the system locale's language, and English otherwise.
func DetectSystemLanguage() string {
	if language, err := locale.GetLanguage(); err == nil && language == Chinese {
		return Chinese
	}
	return English
}

// Translate returns englishText in the current language, or unchanged if the catalog has no entry for it (for example a user's
// caption). Every user-visible string must pass through it.
func Translate(englishText string) string {
	if isChinese.Load() {
		if translation, ok := GetCatalog()[englishText]; ok {
			return translation
		}
	}
	return englishText
}

// TranslateInContext translates English text that has several meanings. The key has the form "context: English text".
func TranslateInContext(key string) string {
	if translation := Translate(key); translation != key {
		return translation
	}
	_, englishText, _ := strings.Cut(key, ": ")
	return englishText
}

// Sprintf translates the format englishText and calls fmt.Sprintf.
func Sprintf(englishText string, args ...any) string {
	return fmt.Sprintf(Translate(englishText), args...)
}

// Errorf translates the format englishText and calls fmt.Errorf.
func Errorf(englishText string, args ...any) error {
	return fmt.Errorf(Translate(englishText), args...)
}

// Error is a constant English error message. Its Error method translates it.
type Error string

func (e Error) Error() string { return Translate(string(e)) }
