package builtin

import (
	"strconv"
	"strings"

	"selforg/internal/dataset"
)

var patternDatasets = []Definition{
	defineFixedDataset("letters", "Six letters", func() *dataset.Table { return NewCharacterTable("ABCEFH") }),
	defineFixedDataset("alphabet", "Alphabet", func() *dataset.Table { return NewCharacterTable("ABCDEFGHIJKLMNOPQRSTUVWXYZ") }),
	defineFixedDataset("numerals", "Numerals", func() *dataset.Table { return NewCharacterTable("0123456789") }),
	defineFixedDataset("characters", "All 40 characters", func() *dataset.Table { return NewCharacterTable(supportedCharacters) }),
	defineFixedDataset("families", "Two families", func() *dataset.Table {
		return NewBinaryTable("110000", "111000", "011000", "000011", "000111", "000110")
	}),
}

const supportedCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+=/?"

// characterBitmaps holds supportedCharacters at 5×7 pixels, ten per block.
const characterBitmaps = `
.###. ####. .#### ####. ##### ##### .#### #...# ##### ..###
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ...#.
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ...#.
##### ####. #.... #...# ####. ####. #..## ##### ..#.. ...#.
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. ...#.
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. #..#.
#...# ####. .#### ####. ##### #.... .###. #...# ##### .##..

#...# #.... #...# #...# .###. ####. .###. ####. .#### #####
#..#. #.... ##.## ##..# #...# #...# #...# #...# #.... ..#..
#.#.. #.... #.#.# ##..# #...# #...# #...# #...# #.... ..#..
##... #.... #.#.# #.#.# #...# ####. #...# ####. .###. ..#..
#.#.. #.... #...# #..## #...# #.... #.#.# #.#.. ....# ..#..
#..#. #.... #...# #..## #...# #.... #..#. #..#. ....# ..#..
#...# ##### #...# #...# .###. #.... .##.# #...# ####. ..#..

#...# #...# #...# #...# #...# ##### .###. ..#.. .###. ####.
#...# #...# #...# #...# #...# ....# #...# .##.. #...# ....#
#...# #...# #...# .#.#. .#.#. ...#. #..## ..#.. ....# ....#
#...# #...# #.#.# ..#.. ..#.. ..#.. #.#.# ..#.. ...#. .###.
#...# .#.#. #.#.# .#.#. ..#.. .#... ##..# ..#.. ..#.. ....#
#...# .#.#. ##.## #...# ..#.. #.... #...# ..#.. .#... ....#
.###. ..#.. #...# #...# ..#.. ##### .###. .###. ##### ####.

...#. ##### ..##. ##### .###. .###. ..... ..... ....# .###.
..##. #.... .#... ....# #...# #...# ..#.. ..... ....# #...#
.#.#. ####. #.... ...#. #...# #...# ..#.. ##### ...#. ....#
#..#. ....# ####. ..#.. .###. .#### ##### ..... ..#.. ..##.
##### ....# #...# .#... #...# ....# ..#.. ##### .#... ..#..
...#. #...# #...# .#... #...# ...#. ..#.. ..... #.... .....
...#. .###. .###. .#... .###. .##.. ..... ..... #.... ..#..
`

// NewCharacterTable returns a labeled 5×7 binary image for each of characters: capital letters, digits and "+=/?".
func NewCharacterTable(characters string) *dataset.Table {
	const width, height, bitmapsPerBlock = 5, 7, 10
	lines := strings.Fields(strings.NewReplacer(".", "0", "#", "1").Replace(characterBitmaps))
	var patterns []string
	for _, character := range characters {
		i, pattern := strings.IndexRune(supportedCharacters, character), ""
		for y := range height {
			pattern += lines[(i/bitmapsPerBlock*height+y)*bitmapsPerBlock+i%bitmapsPerBlock]
		}
		patterns = append(patterns, pattern)
	}
	table := NewBinaryTable(patterns...).WithLabels("character", strings.Split(characters, ""))
	table.ImageWidth = width
	return table
}

// NewBinaryTable returns a table with one row per pattern. The patterns are bit strings of equal length, such as "0110".
func NewBinaryTable(patterns ...string) *dataset.Table {
	table := &dataset.Table{Rows: dataset.NewRows(len(patterns), len(patterns[0]))}
	for k := range len(patterns[0]) {
		table.Columns = append(table.Columns, "x"+strconv.Itoa(k+1))
		for i, pattern := range patterns {
			table.Rows[i][k] = float64(pattern[k] - '0')
		}
	}
	return table
}
