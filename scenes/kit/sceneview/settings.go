package sceneview

import (
	"selforg/internal/settings"
)

// IsTwoDimensional reports whether the dataset of s has two features. Use it as Panel.IsVisible.
func IsTwoDimensional(s settings.Values) bool { return s.GetTable().GetDimension() == 2 }
