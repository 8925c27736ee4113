package som

// ListCells returns the faces that the edges without wraparound enclose: squares, or triangles if IsHexagonal. Each is a list of
// unit indices, and all have the same orientation. A lattice with one row or column has none.
func (l Lattice) ListCells() [][]int {
	var cells [][]int
	for row := range l.RowCount - 1 {
		for column := range l.ColumnCount - 1 {
			topLeft := row*l.ColumnCount + column
			topRight, bottomLeft, bottomRight := topLeft+1, topLeft+l.ColumnCount, topLeft+l.ColumnCount+1
			switch {
			case !l.IsHexagonal:
				cells = append(cells, []int{topLeft, topRight, bottomRight, bottomLeft})
			case row%2 == 0:
				cells = append(cells, []int{topLeft, topRight, bottomLeft}, []int{topRight, bottomRight, bottomLeft})
			default:
				cells = append(cells, []int{topLeft, bottomRight, bottomLeft}, []int{topLeft, topRight, bottomRight})
			}
		}
	}
	return cells
}
