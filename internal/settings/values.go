package settings

import (
	"maps"
	"slices"
	"strings"

	"selforg/internal/dataset"
	"selforg/internal/dataset/builtin"
	"selforg/internal/i18n"
)

// Schema declares the settings of one scene.
type Schema interface {
	GetID() string
	ListSettings() []*Definition
	// ValidateSettings rejects invalid combinations of settings and data.
	ValidateSettings(s Values) error
	// AdaptTable returns a custom table in the form that the scene learns from.
	AdaptTable(table *dataset.Table) *dataset.Table
}

// Values holds the values of a scene's settings and the table that they select. It is immutable.
type Values struct {
	schema         Schema
	assignedValues map[string]Value // by key; defaults are absent
	customTable    *dataset.Table
	table          *dataset.Table
}

// NewValues returns the default values of schema.
func NewValues(schema Schema) Values {
	s := Values{schema: schema, assignedValues: map[string]Value{}}
	s.table = s.createTable()
	return s
}

// GetSchema returns the schema that s was created from.
func (s Values) GetSchema() Schema { return s.schema }

// GetTable returns the unscaled data.
func (s Values) GetTable() *dataset.Table { return s.table }

// GetSourceTable is GetTable before the scene adapted it, which is the form to give to another scene.
func (s Values) GetSourceTable() *dataset.Table {
	if s.Get(Dataset) == CustomDataset {
		return s.customTable
	}
	return s.table
}

// FindDefinition returns the setting named key, or an error that lists the valid keys.
func (s Values) FindDefinition(key string) (*Definition, error) {
	definitions := s.schema.ListSettings()
	if i := slices.IndexFunc(definitions, func(d *Definition) bool { return d.Key == key }); i >= 0 {
		return definitions[i], nil
	}
	keys := make([]string, len(definitions))
	for i, d := range definitions {
		keys[i] = d.Key
	}
	return nil, i18n.Errorf("%s has no setting %q; its settings are %s", s.schema.GetID(), key, strings.Join(keys, ", "))
}

// HasKey reports whether the scene has a setting named key.
func (s Values) HasKey(key string) bool {
	return slices.ContainsFunc(s.schema.ListSettings(), func(d *Definition) bool { return d.Key == key })
}

// MustFindDefinition is like FindDefinition, but panics if key is unknown.
func (s Values) MustFindDefinition(key string) *Definition {
	definition, err := s.FindDefinition(key)
	if err != nil {
		panic(err)
	}
	return definition
}

// GetRawValue returns the assigned or default value of key, which can be Auto.
func (s Values) GetRawValue(key string) Value {
	if v, ok := s.assignedValues[key]; ok {
		return v
	}
	if definition := s.MustFindDefinition(key); definition.ComputeAuto == nil {
		return definition.Default
	}
	return Auto
}

// GetValue returns the effective value of key, with Auto resolved.
func (s Values) GetValue(key string) Value {
	if v := s.GetRawValue(key); v != Auto {
		return v
	}
	return s.MustFindDefinition(key).ComputeAuto(s)
}

// IsVisible reports whether d has any effect given the values in s.
func (s Values) IsVisible(d *Definition) bool {
	return d.IsVisible == nil || d.IsVisible(s)
}

// WithValue returns a copy of s with key set to v. It validates v alone; Validate checks the combination.
func (s Values) WithValue(key string, v Value) (Values, error) {
	definition, err := s.FindDefinition(key)
	if err != nil {
		return s, err
	}
	if err := definition.validateValue(v); err != nil {
		return s, err
	}
	if key == Dataset.Key && v.Choice == CustomDataset && s.customTable == nil {
		return s, i18n.Error("there is no data of your own yet: give --data FILE")
	}
	updated := s
	updated.assignedValues = maps.Clone(s.assignedValues)
	updated.assignedValues[key] = v
	if !definition.RestartsRun || updated.getTableKey() == s.getTableKey() {
		return updated, nil
	}
	if generator, _ := builtin.FindDefinition(updated.Get(Dataset)); generator.DefaultRowCount > 0 {
		maxPointCount := dataset.MaxCellCount / generator.CreateTable(1, updated.NewRandomStream(StreamData).NewGenerator()).GetDimension()
		if updated.Get(PointCount) > maxPointCount {
			return s, i18n.Errorf("%s can have up to %d points, which is the limit of a table: lower points", generator.Name, maxPointCount)
		}
	}
	updated.table = updated.createTable()
	return updated, nil
}

// getTableKey returns the values that determine the table.
func (s Values) getTableKey() [3]Value {
	return [3]Value{s.GetValue(Dataset.Key), s.GetValue(PointCount.Key), s.GetValue(Seed.Key)}
}

// ParseAssignments applies WithValue for each of assignments, such as "rate=0.1".
func (s Values) ParseAssignments(assignments ...string) (Values, error) {
	for _, assignment := range assignments {
		key, text, _ := strings.Cut(assignment, "=")
		definition, err := s.FindDefinition(strings.TrimSpace(key))
		if err != nil {
			return s, err
		}
		v, err := definition.ParseValue(text)
		if err != nil {
			return s, err
		}
		s, err = s.WithValue(definition.Key, v)
		if err != nil {
			return s, err
		}
	}
	return s, nil
}

// WithTable returns a copy of s with table as its CustomDataset.
func (s Values) WithTable(table *dataset.Table) Values {
	s = s.WithDerivedTable(table)
	s.table = s.schema.AdaptTable(table)
	return s
}

// WithDerivedTable is WithTable for an edit or a subset of GetTable, whose columns must stay as they are.
func (s Values) WithDerivedTable(table *dataset.Table) Values {
	s.assignedValues = maps.Clone(s.assignedValues)
	s.assignedValues[Dataset.Key], s.customTable, s.table = NewChoiceValue(CustomDataset), table, table
	return s
}

// WithDataFrom returns a copy of s with the seed and the data of other, which can belong to another scene.
func (s Values) WithDataFrom(other Values) Values {
	s.assignedValues, s.customTable, s.table = maps.Clone(s.assignedValues), other.customTable, other.table
	for _, key := range []string{Dataset.Key, PointCount.Key, Seed.Key} {
		if v := other.GetValue(key); s.GetValue(key) != v { // automatic values can differ between scenes
			s.assignedValues[key] = v
		}
	}
	if s.schema != other.schema && s.Get(Dataset) == CustomDataset {
		s.table = s.createTable()
	}
	return s
}

// ApplyValidatedChange is like WithValue, but also resets incompatible choices to their defaults and calls Validate.
func (s Values) ApplyValidatedChange(key string, v Value) (Values, error) {
	updated, err := s.WithValue(key, v)
	if err != nil {
		return s, err
	}
	for _, d := range s.schema.ListSettings() {
		if d.Key != key && !updated.hasCompatibleChoice(d) {
			delete(updated.assignedValues, d.Key)
		}
	}
	if err := updated.Validate(); err != nil {
		return s, err
	}
	return updated, nil
}

// ListCompatibleOptions returns the options of d that are valid with the values in s.
func (s Values) ListCompatibleOptions(d *Definition) []Option {
	return slices.DeleteFunc(slices.Clone(d.Options), func(o Option) bool { return o.IsCompatible != nil && !o.IsCompatible(s) })
}

func (s Values) hasCompatibleChoice(d *Definition) bool {
	option := d.FindOption(s.GetValue(d.Key).Choice)
	return option.IsCompatible == nil || option.IsCompatible(s)
}

// Validate returns an error if the combination of values is invalid.
func (s Values) Validate() error {
	for _, d := range s.schema.ListSettings() {
		if !s.hasCompatibleChoice(d) {
			compatible := Definition{Options: s.ListCompatibleOptions(d)}
			return i18n.Errorf("%s=%s does not go with the other settings; here it can be %s", d.Key, s.GetValue(d.Key).Choice,
				strings.Join(compatible.ListChoices(), ", "))
		}
		if d.IsScheduleStart && s.IsVisible(d) {
			if err := s.GetScheduleByKey(d.Key).validateEndpoints(NewSchedule(d.Key)); err != nil {
				return err
			}
		}
	}
	return s.schema.ValidateSettings(s)
}

func (s Values) createTable() *dataset.Table {
	generator, ok := builtin.FindDefinition(s.Get(Dataset))
	if !ok {
		return s.schema.AdaptTable(s.customTable)
	}
	return generator.CreateTable(s.Get(PointCount), s.NewRandomStream(StreamData).NewGenerator())
}

// FindDifferences returns the settings whose raw value differs between runs[0] and another run of the same scene.
func FindDifferences(runs []Values) []*Definition {
	var differences []*Definition
	for _, d := range runs[0].schema.ListSettings() {
		for _, other := range runs[1:] {
			if other.schema == runs[0].schema && other.GetRawValue(d.Key) != runs[0].GetRawValue(d.Key) {
				differences = append(differences, d)
				break
			}
		}
	}
	return differences
}
