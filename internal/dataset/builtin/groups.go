package builtin

import (
	"math/rand/v2"
	"slices"
	"sync"
)

// Group is a set of built-in datasets of one kind.
type Group struct {
	Label       string
	Definitions []Definition
}

// ListGroups partitions Definitions by the kind of their data.
var ListGroups = sync.OnceValue(func() []Group {
	const planar, spatial, cities, signals, patterns, small, measured = 0, 1, 2, 3, 4, 5, 6
	groups := []Group{
		planar: {Label: "Points in the plane"}, spatial: {Label: "Points in 3-D or more"}, cities: {Label: "Cities to visit"},
		signals: {Label: "Functions and signals"}, patterns: {Label: "Bit patterns"}, small: {Label: "Small examples"},
		measured: {Label: "Real tables"},
	}
	findGroupIndex := func(d Definition) int {
		isIn := func(family []Definition) bool {
			return slices.ContainsFunc(family, func(member Definition) bool { return member.Name == d.Name })
		}
		switch {
		case isIn(embeddedDatasets):
			return measured
		case isIn(signalDatasets):
			return signals
		case isIn(cityDatasets):
			return cities
		}
		const sampleRowCount = 16
		switch table := d.CreateTable(sampleRowCount, rand.New(rand.NewPCG(1, 1))); {
		case table.IsBinary() && table.GetDimension() > 2:
			return patterns
		case d.DefaultRowCount == 0:
			return small
		case table.GetDimension() > 2:
			return spatial
		}
		return planar
	}
	for _, d := range Definitions {
		group := &groups[findGroupIndex(d)]
		group.Definitions = append(group.Definitions, d)
	}
	return groups
})
