package cli

import (
	"fmt"
	"os"

	"selforg/internal/dataset/builtin"
)

// inputFile is a file that a command reads.
type inputFile struct {
	path        string
	description string // for error messages
}

// listInputFiles returns the files that the flags name.
func (f *experimentFlags) listInputFiles() []inputFile {
	inputs := []inputFile{{f.InitialWeightsPath, "the starting weights"}}
	if _, isBuiltin := builtin.FindDefinition(f.DataSource); !isBuiltin {
		inputs = append(inputs, inputFile{f.DataSource, "the data"})
	}
	return inputs
}

// validateOutputPaths returns an inputError if one of outputPaths is one of inputs. It compares file identities, so that links
// and case-insensitive names are covered.
func validateOutputPaths(inputs []inputFile, outputPaths ...string) error {
	for _, input := range inputs {
		inputInfo, err := os.Stat(input.path)
		if err != nil {
			continue // the flag is not set, or reading the file reports the error
		}
		for _, outputPath := range outputPaths {
			if outputInfo, err := os.Stat(outputPath); err == nil && os.SameFile(inputInfo, outputInfo) {
				return wrapInputError(
					fmt.Errorf("writing %s would replace %s, %s: choose another name", outputPath, input.description, input.path))
			}
		}
	}
	return nil
}
