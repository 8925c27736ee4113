package classify

import "selforg/scenes/kit/sceneview"

var symbols = map[string]sceneview.Symbol{
	"δ": {Help: "A unit’s share of the error, passed back from the output."},
	"h": {Help: "The outputs of the hidden units.", Role: "winner"},
	"o": {Help: "The outputs of the network."},
	"t": {Help: "The target: the output that the sample’s class calls for."},
	"φ": {Help: "The sigmoid, which squashes a sum to between 0 and 1."},
	"b": {Help: "A bias: a weight on a constant input."},
	"G": {Help: "The matrix of every center’s response to every sample."},
	"I": {Help: "The identity matrix."},
	"P": {Help: "The probability of a class, given the input."},
	"m": {Help: "How well the input matches one stored sample.", Role: "winner"},
	"S": {Help: "The sum of the matches within one class."},
	"y": {Help: "The targets: +1 for the sample’s own class, −1 for another."},
	"F": {Help: "The network’s score for an input, whose sign gives the class."},
	"c": {Help: "The center of one Gaussian unit.", Role: "weights"},
	"α": {Help: "A sample’s weight in the boundary; support vectors are those above 0.", Role: "weights"},
	"K": {Help: "The kernel: how alike two inputs are, from 0 to 1."},
	"v": {Help: "How far the worst pair of samples is from the optimum."},
}
