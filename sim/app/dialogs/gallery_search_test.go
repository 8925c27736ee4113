package dialogs

import (
	"slices"
	"testing"

	"selforg/internal/i18n"
	"selforg/scenes"
)

func TestSearchRanksScenesInEitherLanguage(t *testing.T) {
	t.Cleanup(func() { i18n.SetLanguage(i18n.English) })
	for _, language := range []string{i18n.English, i18n.Chinese} {
		i18n.SetLanguage(language)
		cards := (&Gallery{}).listCards(scenes.All)
		for query, expectedFirstIDs := range map[string][]string{ // in alphabetical order
			"PCA": {"oja", "sanger"}, "ｐｃａ": {"oja", "sanger"}, "ART": {"art1", "art2", "fuzzy-art"}, "art2": {"art2"},
			"竞争": {"hamming", "similarity", "wta"}, "自组织": {"som"}, "self-organizing": {"som"}, "Oja's rule": {"oja"},
			"k means": {"kmeans"}, "k均值": {"kmeans"}, "扭曲的网格": {"som/twisted-map"}, "twisted 网格": {"som/twisted-map"},
			"Kohonen": {"som"},
		} {
			var actual []string
			for _, c := range searchCards(cards, query) {
				actual = append(actual, c.id)
			}
			firstIDs := slices.Sorted(slices.Values(actual[:min(len(actual), len(expectedFirstIDs))]))
			if !slices.Equal(firstIDs, expectedFirstIDs) {
				t.Errorf("%s: %q finds %q, expected %q first", language, query, actual, expectedFirstIDs)
			}
		}
	}
}

func TestSearchMatchesLatinWordsOnlyFromTheirStart(t *testing.T) {
	var cards []card
	for _, text := range []string{"Restart the chart", "An artificial cell", "Fuzzy ART"} {
		cards = append(cards, card{id: text, searchFields: newSearchFields(mentionWeight, text)})
	}
	if matches := searchCards(cards, "ART"); len(matches) != 2 || matches[0].id != "Fuzzy ART" || matches[1].id != "An artificial cell" {
		t.Errorf("matches = %v, expected the whole word, then the prefix", matches)
	}
}
