// Package scenes lists the scenes. Nothing outside it knows one by name.
package scenes

import (
	"slices"

	"selforg/scenes/art1"
	"selforg/scenes/art2"
	"selforg/scenes/boltzmann"
	"selforg/scenes/classify"
	"selforg/scenes/cpn"
	"selforg/scenes/curvefit"
	"selforg/scenes/delta"
	"selforg/scenes/fuzzyart"
	"selforg/scenes/gas"
	"selforg/scenes/hamming"
	"selforg/scenes/hebb"
	"selforg/scenes/hopfield"
	"selforg/scenes/ica"
	"selforg/scenes/kit/sceneview"
	"selforg/scenes/kmeans"
	"selforg/scenes/knn"
	"selforg/scenes/lvq"
	"selforg/scenes/oja"
	"selforg/scenes/sanger"
	"selforg/scenes/similarity"
	"selforg/scenes/som"
	"selforg/scenes/spiking"
	"selforg/scenes/tsp"
	"selforg/scenes/wta"
)

// All is every scene, in the order of the switcher. The window opens on the first.
var All = slices.Concat(
	sceneview.NewCategory("Maps and their relatives", som.Scene, tsp.Scene, kmeans.Scene, gas.Scene),
	sceneview.NewCategory("Competition", similarity.Scene, wta.Scene, hamming.Scene),
	sceneview.NewCategory("Learning with labels", lvq.Scene, cpn.Scene),
	sceneview.NewCategory("Adaptive resonance", art1.Scene, art2.Scene, fuzzyart.Scene),
	sceneview.NewCategory("Principal components", oja.Scene, sanger.Scene),
	sceneview.NewCategory("The five learning rules", delta.Scene, knn.Scene, hebb.Scene, boltzmann.Scene),
	sceneview.NewCategory("Comparisons", curvefit.Scene, classify.Scene, ica.Scene),
	sceneview.NewCategory("Other networks", hopfield.Scene, spiking.Scene),
)
