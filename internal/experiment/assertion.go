package experiment

import (
	"context"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/i18n"
	"selforg/internal/run"
)

// Assertion is a comparison of metrics, such as "te > 0.1" or "A.qe < 0.5 * B.qe". Besides its metrics, a run has "steps" and
// "diverged" (0 or 1).
type Assertion string

var (
	assertionPattern = regexp.MustCompile(`^(.+?)(<=|>=|==|<|>)(.+)$`)
	termPattern      = regexp.MustCompile(`^(?:([A-D])\.)?([a-z][a-z0-9_]*)$`)
)

// Validate returns an error if the assertion has no comparison operator.
func (a Assertion) Validate() error {
	if !assertionPattern.MatchString(string(a)) {
		return i18n.Errorf("the claim %q needs a comparison, like te > 0.1 or A.qe < 0.5 * B.qe", string(a))
	}
	return nil
}

// EvaluateAssertion evaluates the assertion on the current state of runs, and also returns it with the values substituted.
// Equality has a tolerance of 1e-9.
func (a Assertion) EvaluateAssertion(runs []*run.Run) (isSatisfied bool, substituted string, err error) {
	if err := a.Validate(); err != nil {
		return false, "", err
	}
	parts := assertionPattern.FindStringSubmatch(string(a))
	leftValue, err := evaluateProduct(parts[1], runs)
	if err != nil {
		return false, "", err
	}
	rightValue, err := evaluateProduct(parts[3], runs)
	isEqual := math.Abs(leftValue-rightValue) <= 1e-9
	switch parts[2] {
	case "<":
		isSatisfied = leftValue < rightValue
	case ">":
		isSatisfied = leftValue > rightValue
	case "<=":
		isSatisfied = leftValue < rightValue || isEqual
	case ">=":
		isSatisfied = leftValue > rightValue || isEqual
	default:
		isSatisfied = isEqual
	}
	return isSatisfied && err == nil, i18n.FormatCompact(leftValue) + " " + parts[2] + " " + i18n.FormatCompact(rightValue), err
}

func evaluateProduct(text string, runs []*run.Run) (float64, error) {
	result := 1.0
	for term := range strings.SplitSeq(text, "*") {
		term = strings.TrimSpace(term)
		if number, err := strconv.ParseFloat(term, 64); err == nil {
			result *= number
			continue
		}
		parts, index := termPattern.FindStringSubmatch(term), 0
		if parts != nil && parts[1] != "" {
			index = int(parts[1][0] - 'A')
		}
		if parts == nil || index >= len(runs) {
			return 0, i18n.Errorf("%q in a claim is neither a number nor a metric of one of the runs, like qe or B.qe", term)
		}
		metrics := collectMetrics(runs[index])
		value, ok := metrics[parts[2]]
		if !ok {
			return 0, i18n.Errorf("there is no metric %q; the metrics are %s", parts[2],
				strings.Join(slices.Sorted(maps.Keys(metrics)), ", "))
		}
		result *= value
	}
	return result, nil
}

// collectMetrics returns the metrics of the result of r, with "steps" and "diverged".
func collectMetrics(r *run.Run) map[string]float64 {
	metrics := map[string]float64{"steps": float64(r.GetStep()), "diverged": 0}
	maps.Copy(metrics, r.ComputeResult().Metrics)
	if stopError := r.GetStopError(); stopError != nil && stopError.IsFailure {
		metrics["diverged"] = 1
	}
	return metrics
}

// AssertionResult is the outcome of one assertion at one step.
type AssertionResult struct {
	Assertion   Assertion `json:"claim"`
	Step        int       `json:"step"`
	Substituted string    `json:"worked"`
	IsSatisfied bool      `json:"holds"`
}

// CheckAssertions runs e, and evaluates each caption's assertions at its step and the lesson's at the end.
func (e Experiment) CheckAssertions(ctx context.Context) (results []AssertionResult, err error) {
	p, end := &Player{}, Caption{Assertions: e.Lesson.Assertions}
	for _, spec := range e.Runs {
		r, err := run.NewHeadlessRun(spec)
		if err != nil {
			return nil, err
		}
		p.Runs, end.Step = append(p.Runs, r), max(end.Step, spec.GetEndStep())
	}
	for _, caption := range append(slices.Clone(e.Captions), end) {
		for _, assertion := range caption.Assertions {
			if err := p.SeekContext(ctx, run.NewPositionAfter(caption.Step)); err != nil {
				return nil, err
			}
			isSatisfied, substituted, err := assertion.EvaluateAssertion(p.Runs)
			if err != nil {
				return nil, err
			}
			results = append(results, AssertionResult{assertion, caption.Step, substituted, isSatisfied})
		}
	}
	return results, nil
}
