package importer

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"selforg/internal/i18n"
)

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

func hasSignature(content []byte, signatures ...string) bool {
	return slices.ContainsFunc(signatures, func(signature string) bool { return bytes.HasPrefix(content, []byte(signature)) })
}

const zipSignature = "PK\x03\x04"

func isWorkbook(name string, content []byte) bool {
	return hasExtension(name, ".xlsx", ".xlsm") || hasSignature(content, zipSignature) && bytes.Contains(content, []byte("xl/workbook.xml"))
}

var otherImageSignaturePattern = regexp.MustCompile(`(?s)^(GIF8[79]a|RIFF.{1,4}WEBP|\x00...ftyp|II\*\x00|MM\x00\*|BM.{1,4}\x00{4})`)

// rejectUnsupportedFormat returns an error with conversion instructions if content has a known binary format.
func rejectUnsupportedFormat(name string, content []byte) error {
	switch {
	case hasSignature(content, "\x93NUMPY") || hasExtension(name, ".npz"):
		return i18n.Error(`a NumPy file cannot be read: save the array as CSV with numpy.savetxt("data.csv", array, delimiter=",")`)
	case hasSignature(content, "MATLAB 5", "MATLAB 7", "Octave-1-") || hasExtension(name, ".mat") && bytes.Contains(content, []byte{0}):
		return i18n.Error(`a MATLAB file cannot be read: save the matrix as CSV with writematrix(matrix, "data.csv")`)
	case hasSignature(content, "\xD0\xCF\x11\xE0") || hasExtension(name, ".ods", ".numbers", ".xlsb"):
		return i18n.Error("this kind of workbook cannot be read: save it as .xlsx or .csv")
	case hasSignature(content, zipSignature, "\x1F\x8B", "\xFD7zXZ", "7z\xBC\xAF", "Rar!\x1A"):
		return i18n.Error("it is compressed: extract the table, and import that")
	case hasSignature(content, "\x89HDF", "PAR1\x15", "ARROW1\x00", "\x80\x04\x95", "\x80\x05\x95", "$FL2", "SQLite format", "%PDF-"):
		return i18n.Error("this binary format cannot be read: save the table as CSV")
	case otherImageSignaturePattern.Match(content[:min(len(content), 16)]) || hasExtension(name, ".png", ".jpg", ".jpeg"):
		return i18n.Error("it cannot be read as a PNG or JPEG: save the picture in one of these formats")
	}
	return nil
}

// readText decodes content, and reads it with the first reader that recognizes its header.
func readText(content []byte, options Options) (*grid, error) {
	text, err := decodeText(content, cmp.Or(options.Encoding, "utf-8"))
	if err != nil {
		return nil, err
	}
	// Each reader returns nil, nil for another format.
	for _, readFormat := range []func([]byte, Options) (*grid, error){readARFF, readTSPLIB, readLRN, readSOMPAK} {
		if g, err := readFormat(text, options); g != nil || err != nil {
			return g, err
		}
	}
	g, err := readDelimitedText(text, options)
	if err == nil && options.Header != HeaderAbsent {
		g.extractOrangeHeader()
	}
	return g, err
}

var (
	suggestedEncodings = []string{"gbk", "windows-1252", "big5", "shift_jis", "utf-16le"}
	lineEndReplacer    = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
)

// decodeText converts content to UTF-8 with LF or CRLF line ends.
func decodeText(content []byte, encodingName string) ([]byte, error) {
	encoding, err := htmlindex.Get(encodingName)
	if err != nil {
		return nil, newOptionError(i18n.Sprintf("there is no encoding called %q", encodingName), "encoding", suggestedEncodings)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), content)
	if err != nil {
		return nil, err
	}
	if bytes.Count(text, []byte("\r")) != bytes.Count(text, []byte("\r\n")) {
		text = []byte(lineEndReplacer.Replace(string(text)))
	}
	for _, invalid := range []string{"\uFFFD", "\x00"} {
		if before, _, found := bytes.Cut(text, []byte(invalid)); found {
			message := i18n.Sprintf("line %d is not valid %s text", 1+bytes.Count(before, []byte("\n")), encodingName)
			return nil, newOptionError(message, "encoding", suggestedEncodings)
		}
	}
	return text, nil
}
