package sceneview

// GetModel returns the displayed model as M. Drawing must not modify it.
func (dc *DrawContext) GetModel[M any]() M { return dc.Run.GetModel().(M) }

// GetViewCache returns the run's view object of type V, which is zero at first. A scene declares V as a struct of Memo fields.
// A picture must not depend on whether a value was cached.
func (dc *DrawContext) GetViewCache[V any]() *V { return dc.Run.GetAttachment[V]() }

// Memo caches the value of the most recent key. Run.GetRevision is the key of a value that depends on the whole model.
type Memo[K comparable, V any] struct {
	key      K
	value    V
	hasValue bool
}

// GetOrCompute returns the cached value if it has the given key, and otherwise caches the result of computeValue.
func (m *Memo[K, V]) GetOrCompute(key K, computeValue func() V) V {
	if !m.hasValue || m.key != key {
		m.key, m.value, m.hasValue = key, computeValue(), true
	}
	return m.value
}

// projectionCache has one instance for each model or base type M.
type projectionCache[M any] struct{ projection *Projection }

// GetProjection returns the projection that newProjection builds, once per run, from the model at step 0, so that the axes stay fixed.
func (dc *DrawContext) GetProjection[M any](newProjection func(initialModel M) *Projection) *Projection {
	cache := dc.GetViewCache[projectionCache[M]]()
	if cache.projection == nil {
		cache.projection = newProjection(dc.Run.GetInitialModel().(M))
	}
	return cache.projection
}
