package scenes_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"selforg/internal/dataset"
	"selforg/internal/experiment"
	"selforg/internal/run"
	"selforg/internal/settings"
	"selforg/scenes/kit/sceneview"
)

// memorySnapshot maps the field path of each value that a model references to a hash of the values on that path.
type memorySnapshot struct {
	hashes  map[string]uint64
	visited map[visitedPointer]bool
}

type visitedPointer struct {
	address     unsafe.Pointer
	pointerType reflect.Type
}

func captureSnapshot(model run.Model) map[string]uint64 {
	snapshot := memorySnapshot{map[string]uint64{}, map[visitedPointer]bool{}}
	snapshot.addValue("model", reflect.ValueOf(model))
	return snapshot.hashes
}

func (s memorySnapshot) addBytes(path string, address unsafe.Pointer, byteCount uintptr) {
	const fnvPrime = 1099511628211
	hash := s.hashes[path]
	for _, b := range unsafe.Slice((*byte)(address), byteCount) {
		hash = (hash + uint64(b) + 1) * fnvPrime
	}
	s.hashes[path] = hash
}

// addValue hashes the memory of every pointer target and slice that value references, except the immutable tables and settings.
func (s memorySnapshot) addValue(path string, value reflect.Value) {
	switch kind := value.Kind(); {
	case value.Type() == reflect.TypeFor[*dataset.Table]() || value.Type() == reflect.TypeFor[settings.Values]():
	case kind == reflect.Pointer && !value.IsNil():
		if pointer := (visitedPointer{value.UnsafePointer(), value.Type()}); !s.visited[pointer] {
			s.visited[pointer] = true
			s.addBytes(path, pointer.address, value.Type().Elem().Size())
			s.addValue(path, value.Elem())
		}
	case kind == reflect.Interface && !value.IsNil():
		s.addValue(path, value.Elem())
	case kind == reflect.Map:
		s.hashes[path] += uint64(value.Len())
	case kind == reflect.Struct:
		for field, fieldValue := range value.Fields() {
			s.addValue(path+"."+field.Name, fieldValue)
		}
	case kind == reflect.Slice || kind == reflect.Array:
		if kind == reflect.Slice {
			s.addBytes(path, value.UnsafePointer(), uintptr(value.Len())*value.Type().Elem().Size())
		}
		for i := 0; i < value.Len() && value.Type().Elem().Kind() >= reflect.Array; i++ {
			s.addValue(path, value.Index(i))
		}
	}
}

func TestDrawingDoesNotChangeModel(t *testing.T) {
	runForEachScene(t, func(t *testing.T, scene *sceneview.Scene) {
		for variantName, settingValues := range listSettingVariants(scene) {
			player := newPlayer(t, experiment.NewSingleRun(settingValues))
			player.SeekTo(run.Position{Step: 5, Phase: 1, Fraction: 0.5})
			panelIDs, overlayIDs := listPanelIDs(scene, settingValues)
			player.PanelIDs = slices.Concat(panelIDs, overlayIDs)
			currentRun := player.Runs[0]
			expected := captureSnapshot(currentRun.GetModel())

			queryInput := make([]float64, settingValues.GetTable().GetDimension())
			for _, view := range []sceneview.View{{}, {StepsPerSecond: 60}, {InferenceMode: true, QueryInput: queryInput}} {
				drawFrame(player, view, 1600, 1000, &sceneview.PointerState{})
			}
			currentRun.ComputeCurves()
			currentRun.ComputeResult()

			var modifiedPaths []string
			for path, hash := range captureSnapshot(currentRun.GetModel()) {
				if hash != expected[path] {
					modifiedPaths = append(modifiedPaths, path)
				}
			}
			if modifiedPaths != nil {
				slices.Sort(modifiedPaths)
				t.Fatalf("%s: drawing or evaluation modified %s", variantName, fmt.Sprint(modifiedPaths[:min(8, len(modifiedPaths))]))
			}
		}
	})
}
