package experiment

import (
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// findLineNumber returns the line of a key path such as "run.0.settings.rate" or "run.0.actions.3", or of its longest prefix that
// content has.
func findLineNumber(content []byte, path string) int {
	var parser unstable.Parser
	parser.Reset(content)
	bestRange, bestLength := unstable.Range{}, -1
	updateBestMatch := func(keyPath string, keyRange unstable.Range) {
		if strings.HasPrefix(path+".", keyPath+".") && len(keyPath) > bestLength {
			bestRange, bestLength = keyRange, len(keyPath)
		}
	}
	tablePath, arrayTableCounts := "", map[string]int{}
	for parser.NextExpression() {
		expression := parser.Expression()
		keyPath, keyRange := tablePath, unstable.Range{}
		if expression.Kind != unstable.KeyValue {
			keyPath = ""
		}
		for keys := expression.Key(); keys.Next(); {
			keyPath, keyRange = strings.TrimPrefix(keyPath+"."+string(keys.Node().Data), "."), keys.Node().Raw
			if expression.Kind == unstable.ArrayTable && keys.IsLast() {
				arrayTableCounts[keyPath]++
			}
			if count := arrayTableCounts[keyPath]; count > 0 {
				keyPath += "." + strconv.Itoa(count-1)
			}
		}
		updateBestMatch(keyPath, keyRange)
		if expression.Kind != unstable.KeyValue {
			tablePath = keyPath
		} else if expression.Value().Kind == unstable.Array {
			for i, items := 0, expression.Value().Children(); items.Next(); i++ {
				updateBestMatch(keyPath+"."+strconv.Itoa(i), items.Node().Raw)
			}
		}
	}
	return parser.Shape(bestRange).Start.Line
}
