package importer

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"selforg/internal/i18n"
)

// workbook is an open .xlsx package. It is read here because the streaming reader of excelize omits the number format, type and
// formula of a cell, and its other reader holds a whole worksheet's XML tree in memory.
type workbook struct {
	archive       *zip.Reader
	sheets        []sheetEntry
	sharedStrings []string
	styleTypes    []cellType // by style index: cellNumber, cellDate or cellDuration
	uses1904Dates bool
	// needsCalculation is set by writers that do not evaluate formulas; some of them store 0 as every result.
	needsCalculation bool
}

type sheetEntry struct {
	Name           string `xml:"name,attr"`
	State          string `xml:"state,attr"`
	RelationshipID string `xml:"id,attr"`
	partPath       string
}

// parseWorkbook reads the sheet options.Sheet, or else the first visible one that holds a table.
func parseWorkbook(name string, content []byte, options Options) (*RawTable, error) {
	w, err := openWorkbook(content)
	if err != nil {
		return nil, wrapWorkbookError(err)
	}
	var sheetNames []string
	for _, sheet := range w.sheets {
		sheetNames = append(sheetNames, sheet.Name)
	}
	candidates := slices.DeleteFunc(slices.Clone(w.sheets), func(sheet sheetEntry) bool {
		return cmp.Or(sheet.State, "visible") != "visible"
	})
	number, _ := strconv.Atoi(options.Sheet)
	if number := cmp.Or(slices.Index(sheetNames, options.Sheet)+1, number); number >= 1 && number <= len(w.sheets) {
		candidates = w.sheets[number-1 : number]
	} else if options.Sheet != "" {
		return nil, newOptionError(i18n.Sprintf("there is no sheet %q", options.Sheet), "sheet", sheetNames)
	}
	var lastErr error = errEmpty
	for _, candidate := range candidates {
		g, err := w.readWorksheet(candidate.partPath, options)
		if err != nil {
			return nil, err
		}
		rawTable, err := g.inferStructure(name, options)
		if errors.Is(err, errEmpty) || errors.Is(err, errNoNumbers) {
			lastErr = err
			continue
		} else if err != nil {
			return nil, err
		}
		rawTable.SheetNames, rawTable.SheetName = sheetNames, candidate.Name
		if len(candidates) > 1 {
			rawTable.addNotice(i18n.Sprintf("read the sheet %q of %s", candidate.Name, strings.Join(sheetNames, ", ")))
		}
		return rawTable, nil
	}
	return nil, lastErr
}

func wrapWorkbookError(err error) error {
	return i18n.Errorf("it cannot be read as an .xlsx workbook (%w): save it again as .xlsx or .csv, without a password", err)
}

type relationshipList struct {
	Relationships []struct {
		ID     string `xml:"Id,attr"`
		Type   string `xml:"Type,attr"`
		Target string `xml:"Target,attr"`
	} `xml:"Relationship"`
}

func openWorkbook(content []byte) (*workbook, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, err
	}
	remainingBytes := uint64(2 << 30)
	for _, file := range archive.File {
		if file.UncompressedSize64 > remainingBytes {
			return nil, i18n.Error("its uncompressed size exceeds 2 GiB")
		}
		remainingBytes -= file.UncompressedSize64
	}
	w := &workbook{archive: archive}
	packageParts, err := w.readRelationships("")
	if err != nil {
		return nil, err
	}
	document, err := decodePart[struct {
		Properties struct {
			Uses1904Dates bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Calculation struct {
			IsPending bool `xml:"fullCalcOnLoad,attr"`
		} `xml:"calcPr"`
		Sheets []sheetEntry `xml:"sheets>sheet"`
	}](archive, packageParts["officeDocument"])
	if err != nil {
		return nil, err
	}
	w.sheets, w.uses1904Dates, w.needsCalculation = document.Sheets, document.Properties.Uses1904Dates, document.Calculation.IsPending
	parts, err := w.readRelationships(packageParts["officeDocument"])
	if err != nil {
		return nil, err
	}
	for i, sheet := range w.sheets {
		w.sheets[i].partPath = parts[sheet.RelationshipID]
	}
	return w, cmp.Or(w.readSharedStrings(parts["sharedStrings"]), w.readStyles(parts["styles"]))
}

// readRelationships returns the paths of the parts that sourcePath refers to, keyed by relationship ID and by type.
func (w *workbook) readRelationships(sourcePath string) (map[string]string, error) {
	directory, name := path.Split(sourcePath)
	list, err := decodePart[relationshipList](w.archive, directory+"_rels/"+name+".rels")
	partPaths := map[string]string{}
	for _, relationship := range list.Relationships {
		partPath, isAbsolute := strings.CutPrefix(relationship.Target, "/")
		if !isAbsolute {
			partPath = path.Join(directory, partPath)
		}
		partPaths[relationship.ID], partPaths[path.Base(relationship.Type)] = partPath, partPath
	}
	return partPaths, err
}

// openPart opens the part at partPath, which is case-insensitive.
func openPart(archive *zip.Reader, partPath string) (fs.File, error) {
	for _, file := range archive.File {
		if name := strings.ReplaceAll(file.Name, `\`, "/"); strings.EqualFold(name, partPath) {
			return archive.Open(name)
		}
	}
	return nil, &fs.PathError{Op: "open", Path: partPath, Err: fs.ErrNotExist}
}

func decodePart[T any](archive *zip.Reader, partPath string) (result T, err error) {
	file, err := openPart(archive, partPath)
	if err != nil {
		return result, err
	}
	defer func() { _ = file.Close() }() // read-only
	err = xml.NewDecoder(file).Decode(&result)
	return result, err
}

func (w *workbook) readSharedStrings(partPath string) error {
	table, err := decodePart[struct {
		Items []struct {
			Text string   `xml:"t"`
			Runs []string `xml:"r>t"`
		} `xml:"si"`
	}](w.archive, partPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // the part is optional
	}
	for _, item := range table.Items {
		w.sharedStrings = append(w.sharedStrings, unescapeCellText(item.Text+strings.Join(item.Runs, "")))
	}
	return err
}

func (w *workbook) readStyles(partPath string) error {
	type numberFormat struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	styles, err := decodePart[struct {
		CustomFormats []numberFormat `xml:"numFmts>numFmt"`
		CellFormats   []numberFormat `xml:"cellXfs>xf"`
	}](w.archive, partPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // the part is optional
	}
	customTypes := map[int]cellType{}
	for _, format := range styles.CustomFormats {
		customTypes[format.ID] = classifyFormatCode(format.Code)
	}
	for _, format := range styles.CellFormats {
		w.styleTypes = append(w.styleTypes, cmp.Or(customTypes[format.ID], classifyBuiltinFormat(format.ID)))
	}
	return err
}
