package dialogs

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"selforg/internal/i18n"
	"selforg/scenes/kit/sceneview"
)

// searchField is a searchable text of a card.
type searchField struct {
	text   string // a result of normalizeSearchText
	weight int    // the score of a match
}

// The weights of search fields. A scene that a term names precedes the lessons that only mention the term.
const (
	mentionWeight = iota + 1
	summaryWeight
	lessonTitleWeight
	keywordWeight
	categoryWeight
	sceneNameWeight
)

// newSearchFields returns fields of weight for englishTexts and for their translations, whatever the current language.
func newSearchFields(weight int, englishTexts ...string) (fields []searchField) {
	for _, text := range englishTexts {
		fields = append(fields, searchField{normalizeSearchText(text), weight})
		if translation, ok := i18n.GetCatalog()[text]; ok {
			fields = append(fields, searchField{normalizeSearchText(translation), weight})
		}
	}
	return fields
}

func listSceneFields(scene *sceneview.Scene) []searchField {
	return slices.Concat(newSearchFields(sceneNameWeight, scene.ID, scene.Name), newSearchFields(keywordWeight, scene.Keywords...),
		newSearchFields(categoryWeight, scene.Category), newSearchFields(summaryWeight, scene.Summary))
}

func listLessonFields(scene *sceneview.Scene, id, title, question string) []searchField {
	return slices.Concat(newSearchFields(lessonTitleWeight, title),
		newSearchFields(mentionWeight, id, question, scene.Name, scene.Category),
		newSearchFields(mentionWeight, scene.Keywords...))
}

// searchCards returns the cards that match every word of query, by descending score and otherwise in their given order.
func searchCards(cards []card, query string) (matches []card) {
	var terms []string
	for word := range strings.FieldsSeq(query) {
		if term := normalizeSearchText(word); term != "" {
			terms = append(terms, term)
		}
	}
	scoreByID := map[string]int{}
	for _, c := range cards {
		if score, isMatch := computeScore(c.searchFields, terms); isMatch {
			scoreByID[c.id] = score
			matches = append(matches, c)
		}
	}
	slices.SortStableFunc(matches, func(a, b card) int { return cmp.Compare(scoreByID[b.id], scoreByID[a.id]) })
	return matches
}

// computeScore sums the weight of the best field for each term, doubled if the term is a whole word of that field.
func computeScore(fields []searchField, terms []string) (score int, isMatch bool) {
	for _, term := range terms {
		termScore := 0
		for _, field := range fields {
			for _, suffix := range strings.Split(field.text, term)[1:] {
				termScore = max(termScore, field.weight)
				if suffix == "" || !isLatinLetter(rune(suffix[0])) {
					termScore = max(termScore, 2*field.weight)
				}
			}
		}
		if termScore == 0 {
			return 0, false
		}
		score += termScore
	}
	return score, true
}

func isLatinLetter(r rune) bool { return 'a' <= r && r <= 'z' }

// normalizeSearchText keeps the letters and digits of text, in lowercase and normal width, with a space before each Latin word.
// A substring search then matches Latin words by prefix ("art" finds ART1 but not "start") and Chinese text anywhere.
func normalizeSearchText(text string) string {
	var normalized strings.Builder
	inWord := false
	for _, r := range strings.ToLower(width.Fold.String(text)) {
		if isLatinLetter(r) && !inWord {
			normalized.WriteByte(' ')
		}
		inWord = isLatinLetter(r)
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			normalized.WriteRune(r)
		}
	}
	return normalized.String()
}
