package builtin

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"selforg/internal/dataset"
)

var memoryDatasets = []Definition{
	defineFixedDataset("icons", "Ten icons", buildIcons),
	{Name: "random-patterns", Title: "Random patterns", DefaultRowCount: 40, buildTable: buildRandomPatterns},
	defineFixedDataset("xor-rows", "Rows of XOR", func() *dataset.Table { return NewBinaryTable("000", "011", "101", "110") }),
	defineFixedDataset("and-rows", "Rows of AND", func() *dataset.Table { return NewBinaryTable("000", "010", "100", "111") }),
	defineFixedDataset("one-of-four", "One of four", func() *dataset.Table { return NewBinaryTable("1000", "0100", "0010", "0001") }),
	defineFixedDataset("four-lines", "Four lines", buildFourLines),
	defineFixedDataset("ten-bars", "Ten bars", buildTenBars),
	defineFixedDataset("signed-activity", "Activity of ±1", func() *dataset.Table { return buildActivityPairs(-1, 1) }),
	defineFixedDataset("on-off-activity", "Activity of 0 or 1", func() *dataset.Table { return buildActivityPairs(0, 1) }),
}

const iconSideLength = 10

// iconBitmaps holds five icons per block. The first five are nearly uncorrelated, so a Hopfield network can store them.
const iconBitmaps = `
....##.... ##......## .......... ...####### ..........
...####... ###....### .###..###. ...####### ########..
..######.. .###..###. .###..###. ...##...## ##########
.########. ..######.. .###..###. ...##...## #######..#
########## ...####... .......... ...##...## #######..#
.##....##. ...####... ##......## ...##...## ##########
.##....##. ..######.. ##......## .####.#### #######...
.##.##.##. .###..###. ###....### #####.#### .#####....
.##.##.##. ###....### .########. #####.#### ..........
.##.##.##. ##......## ..######.. .###...##. #########.

##........ ....##.... .......... ........## ...#####..
########## ...####... .###..###. ........## .#####....
########## ..######.. ########## ......#### .####.....
########## ...####... ########## ......#### ####......
########## ..######.. ########## ....###### ####......
########## .########. .########. ....###### ####......
##........ ########## ..######.. ..######## #####....#
##........ ....##.... ...####... ..######## .#########
##........ ....##.... ....##.... ########## .########.
##........ ...####... .......... ########## ...####...
`

func buildIcons() *dataset.Table {
	const bitmapsPerBlock = 5
	names := []string{"house", "cross", "face", "note", "cup", "flag", "tree", "heart", "stairs", "moon"}
	lines := strings.Fields(iconBitmaps)
	return newSquareImageTable(len(names), iconSideLength, func(i, x, y int) bool {
		return lines[(i/bitmapsPerBlock*iconSideLength+y)*bitmapsPerBlock+i%bitmapsPerBlock][x] == '#'
	}).WithLabels("icon", names)
}

func buildRandomPatterns(rowCount int, random *rand.Rand) *dataset.Table {
	return newSquareImageTable(rowCount, iconSideLength, func(_, _, _ int) bool { return random.IntN(2) == 1 })
}

func buildFourLines() *dataset.Table {
	return newSquareImageTable(4, 5, func(i, x, y int) bool {
		return [...]bool{y == 2, x == 2, x == y, x+y == 4}[i]
	}).WithLabels("line", []string{"across", "upright", "falling", "rising"})
}

func buildTenBars() *dataset.Table {
	return newSquareImageTable(10, 5, func(i, x, y int) bool { return y == i || x == i-5 })
}

// newSquareImageTable returns rowCount binary images of sideLength × sideLength pixels.
func newSquareImageTable(rowCount, sideLength int, isPixelSet func(i, x, y int) bool) *dataset.Table {
	table := &dataset.Table{Rows: dataset.NewRows(rowCount, sideLength*sideLength), ImageWidth: sideLength}
	for k := range sideLength * sideLength {
		table.Columns = append(table.Columns, "x"+strconv.Itoa(k+1))
	}
	for i, row := range table.Rows {
		for k := range row {
			if isPixelSet(i, k%sideLength, k/sideLength) {
				row[k] = 1
			}
		}
	}
	return table
}

// buildActivityPairs returns all four combinations of low and high for two neurons, so the columns are uncorrelated.
func buildActivityPairs(inactiveValue, high float64) *dataset.Table {
	return &dataset.Table{
		Columns: []string{"before", "after"},
		Rows:    [][]float64{{high, high}, {inactiveValue, high}, {inactiveValue, inactiveValue}, {high, inactiveValue}}, IsSynthetic: true,
	}
}
