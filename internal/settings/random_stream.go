package settings

import "math/rand/v2"

// StreamID identifies one of a run's independent random streams: changing the initialization leaves the data and their order
// unchanged.
type StreamID uint64

// The streams of a run. Saved experiments depend on these numbers.
const (
	StreamData           StreamID = 1
	StreamInitialization StreamID = 2
	StreamOrder          StreamID = 3
	StreamNoise          StreamID = 4
)

// RandomStream is the state of a random generator. Assignment copies it.
type RandomStream struct{ state rand.PCG }

// NewRandomStream returns the initial state of the stream id for the seed of s.
func (s Values) NewRandomStream(id StreamID) *RandomStream {
	const goldenRatioMultiplier = 0x9E3779B97F4A7C15 // decorrelates small seeds
	return &RandomStream{*rand.NewPCG(uint64(s.Get(Seed))*goldenRatioMultiplier, uint64(id)*goldenRatioMultiplier)}
}

// NewGenerator returns a generator that advances s. Do not keep it in a model: a clone would share it.
func (s *RandomStream) NewGenerator() *rand.Rand { return rand.New(&s.state) }
