package threshold_test

import (
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"selforg/internal/nets/nettest"
	"selforg/internal/nets/threshold"
)

func TestMain(m *testing.M) { nettest.RunSeededTests(m) }

func clusterSamples(metric threshold.Metric, maxDissimilarity float64, samples ...[]float64) *threshold.Clustering {
	clustering := &threshold.Clustering{Metric: metric, Threshold: maxDissimilarity}
	for _, x := range samples {
		clustering.AddSample(x)
	}
	return clustering
}

func TestSampleJoinsFirstClusterWithinThreshold(t *testing.T) {
	for _, testCase := range []struct {
		name             string
		metric           threshold.Metric
		maxDissimilarity float64
		samples          [][]float64
		expectedMembers  [][]int
	}{
		{"the first cluster, not the nearest", threshold.Distance, 1, [][]float64{{0}, {1.1}, {0.9}}, [][]int{{0, 2}, {1}}},
		{"every member must be near", threshold.Distance, 1, [][]float64{{0}, {0.8}, {1.6}}, [][]int{{0, 1}, {2}}},
		{"on the threshold, despite rounding", threshold.Distance, 0.3, [][]float64{{0.1}, {0.4}}, [][]int{{0, 1}}},
		{"just beyond it", threshold.Distance, 0.3, [][]float64{{0.1}, {0.400001}}, [][]int{{0}, {1}}},
		{"one direction at 0°", threshold.Angle, 0, [][]float64{{0.1, 0.2, 0.3}, {0.7, 1.4, 2.1}, {1, 2, 3.001}}, [][]int{{0, 1}, {2}}},
		{"opposites at 180°", threshold.Angle, 180, [][]float64{{1, 3}, {-2, -6}}, [][]int{{0, 1}}},
		{"zero has no angle", threshold.Angle, 180, [][]float64{{1, 0}, {0, 0}, {0, 1}}, [][]int{{0, 2}}},
	} {
		actual := clusterSamples(testCase.metric, testCase.maxDissimilarity, testCase.samples...).Members
		if !reflect.DeepEqual(actual, testCase.expectedMembers) {
			t.Errorf("%s: clusters %v, expected %v", testCase.name, actual, testCase.expectedMembers)
		}
	}
}

func TestFindClusterReportsFarthestMemberWithoutMutation(t *testing.T) {
	clustering := clusterSamples(threshold.Distance, 5, []float64{0, 1}, []float64{0, 0}, []float64{6, 8})
	expected := threshold.SearchTrace{
		Comparisons: []threshold.Comparison{{FarthestMember: 1, Dissimilarity: 15}, {FarthestMember: 2, Dissimilarity: 5}}, ClusterIndex: 1,
	}
	if actual := clustering.FindCluster([]float64{9, 12}); !reflect.DeepEqual(actual, expected) || len(clustering.Members[1]) != 1 {
		t.Errorf("found %+v, expected %+v; clusters %v", actual, expected, clustering.Members)
	}
}

var samplesGenerator = rapid.SliceOfN(rapid.SliceOfN(rapid.Float64Range(-1, 1), 3, 3).Filter(func(x []float64) bool {
	return floats.Norm(x, 2) > 0.01
}), 1, 30)

func TestClusterDiameterNeverExceedsThreshold(t *testing.T) {
	referenceMetrics := map[threshold.Metric]func(a, b []float64) float64{
		threshold.Distance: func(a, b []float64) float64 { return floats.Distance(a, b, 2) },
		threshold.Angle: func(a, b []float64) float64 {
			return math.Acos(max(-1, min(1, floats.Dot(a, b)/floats.Norm(a, 2)/floats.Norm(b, 2)))) * 180 / math.Pi
		},
	}
	rapid.Check(t, func(t *rapid.T) {
		samples, fraction := samplesGenerator.Draw(t, "samples"), rapid.Float64Range(0, 1).Draw(t, "fraction")
		for metric, maxDissimilarity := range []float64{threshold.Distance: 2 * fraction, threshold.Angle: 180 * fraction} {
			clustering, maxDiameter, memberCount := clusterSamples(threshold.Metric(metric), maxDissimilarity, samples...), 0.0, 0
			for _, members := range clustering.Members {
				memberCount += len(members)
				for _, a := range members {
					for _, b := range members {
						maxDiameter = max(maxDiameter, referenceMetrics[clustering.Metric](samples[a], samples[b]))
					}
				}
			}
			nettest.AssertInRange(t, "maximum diameter", maxDiameter, 0, maxDissimilarity+1e-5)
			nettest.AssertNear(t, "MaxDiameter", clustering.MaxDiameter, maxDiameter, 1e-5)
			nettest.AssertNear(t, "the number of members", float64(memberCount), float64(len(samples)), 0)
		}
	})
}

func TestAngleMetricIsScaleInvariant(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		samples, maxDissimilarity := samplesGenerator.Draw(t, "samples"), rapid.Float64Range(0, 180).Draw(t, "limit")
		expected := clusterSamples(threshold.Angle, maxDissimilarity, samples...).Members
		for i, x := range samples {
			samples[i] = floats.ScaleTo(make([]float64, 3), rapid.Float64Range(0.01, 100).Draw(t, "factor"), x)
		}
		if actual := clusterSamples(threshold.Angle, maxDissimilarity, samples...).Members; !reflect.DeepEqual(actual, expected) {
			t.Errorf("clusters %v, expected %v", actual, expected)
		}
	})
}

func TestCloneIsIndependent(t *testing.T) {
	original := clusterSamples(threshold.Distance, 1, []float64{0}, []float64{0}, []float64{0})
	clone := original.Clone()
	original.AddSample([]float64{1})
	clone.AddSample([]float64{9})
	clone.AddSample([]float64{0})
	if !reflect.DeepEqual(original.Members, [][]int{{0, 1, 2, 3}}) || !reflect.DeepEqual(clone.Members, [][]int{{0, 1, 2, 4}, {3}}) ||
		original.ComputeDissimilarity([]float64{0}, 3) != 1 {
		t.Errorf("the original has %v and its clone %v", original.Members, clone.Members)
	}
}
