package gas

import (
	"slices"

	"selforg/internal/nets/codebook"
)

// Edge connects units A and B, with A < B. Age counts their wins since the edge was last renewed.
type Edge struct{ A, B, Age int }

// isIncidentTo reports whether unit j is an endpoint of e.
func (e Edge) isIncidentTo(j int) bool { return e.A == j || e.B == j }

// HasEndpoints reports whether e connects units a and b, in either order.
func (e Edge) HasEndpoints(a, b int) bool { return e.A == min(a, b) && e.B == max(a, b) }

// IsExpired reports whether Age exceeds maxAge by more than a rounding error.
func (e Edge) IsExpired(maxAge float64) bool { return float64(e.Age) > maxAge+1e-9 }

// Graph is a set of undirected edges, without loops or duplicates.
type Graph []Edge

// FindEdge returns the index of the edge between units a and b, or −1.
func (g Graph) FindEdge(a, b int) int {
	return slices.IndexFunc(g, func(e Edge) bool { return e.HasEndpoints(a, b) })
}

// RenewEdge sets the age of the edge between winner and runnerUp to 0, creating the edge if necessary.
func (g *Graph) RenewEdge(winner, runnerUp int) {
	if i := g.FindEdge(winner, runnerUp); i >= 0 {
		(*g)[i].Age = 0
	} else {
		*g = append(*g, Edge{A: min(winner, runnerUp), B: max(winner, runnerUp)})
	}
}

// AgeAndRenewEdges increments the age of the winner's edges, then calls RenewEdge.
func (g *Graph) AgeAndRenewEdges(winner, runnerUp int) {
	for i, e := range *g {
		if e.isIncidentTo(winner) {
			(*g)[i].Age++
		}
	}
	g.RenewEdge(winner, runnerUp)
}

// HasExpiredEdge reports whether any edge is older than maxAge.
func (g Graph) HasExpiredEdge(maxAge float64) bool {
	return slices.ContainsFunc(g, func(e Edge) bool { return e.IsExpired(maxAge) })
}

// RemoveExpiredEdges removes the edges older than maxAge and returns their endpoints.
func (g *Graph) RemoveExpiredEdges(maxAge float64) (endpoints []int) {
	*g = slices.DeleteFunc(*g, func(e Edge) bool {
		isExpired := e.IsExpired(maxAge)
		if isExpired {
			endpoints = append(endpoints, e.A, e.B)
		}
		return isExpired
	})
	return endpoints
}

// ListNeighbors returns the units adjacent to unit j, in ascending order.
func (g Graph) ListNeighbors(j int) []int {
	neighbors := make([]int, 0, 8)
	for _, e := range g {
		if e.isIncidentTo(j) {
			neighbors = append(neighbors, e.A+e.B-j)
		}
	}
	slices.Sort(neighbors)
	return neighbors
}

// CountComponents returns the number of connected components among unitCount units, including isolated units.
func (g Graph) CountComponents(unitCount int) int {
	componentCount := unitCount
	parents := make([]int, unitCount)
	for j := range parents {
		parents[j] = j
	}
	findRoot := func(j int) int {
		for parents[j] != j {
			parents[j] = parents[parents[j]]
			j = parents[j]
		}
		return j
	}
	for _, e := range g {
		if a, b := findRoot(e.A), findRoot(e.B); a != b {
			parents[a] = b
			componentCount--
		}
	}
	return componentCount
}

// ComputeTopographicError returns the fraction of samples whose winner and runner-up are not adjacent.
func (g Graph) ComputeTopographicError(assignment codebook.Assignment) float64 {
	edgeSet := make(map[[2]int]bool, len(g))
	for _, e := range g {
		edgeSet[[2]int{e.A, e.B}] = true
	}
	return assignment.ComputeTopographicError(func(a, b int) bool { return edgeSet[[2]int{min(a, b), max(a, b)}] })
}

// removeUnit removes the edges of unit j and decrements the indices above j.
func (g *Graph) removeUnit(j int) {
	*g = slices.DeleteFunc(*g, func(e Edge) bool { return e.isIncidentTo(j) })
	for i, e := range *g {
		(*g)[i].A, (*g)[i].B = remapAfterRemoval(e.A, j), remapAfterRemoval(e.B, j)
	}
}
