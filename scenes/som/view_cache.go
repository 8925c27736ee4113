package som

import (
	"selforg/internal/dataset"
	"selforg/internal/nets/som"
	"selforg/scenes/kit/sceneview"
)

type viewCache struct {
	rowClusters sceneview.Memo[*dataset.Table, []int]
	tintedCells sceneview.Memo[som.Lattice, []tintedCell]
	closeUp     sceneview.Memo[*sceneview.Projection, sceneview.CloseUp]
}
