package list

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

const maxColumns, maxSheets = 100, 50

var (
	errBadWorkbook = errors.New("this workbook is damaged and can't be read; " + saveAs)
	formulaError   = regexp.MustCompile(`^#(N/A|(REF|DIV/0|VALUE|NUM|NULL|SPILL)!|NAME\?)$`)
)

// workbook reads the first sheet that has anything on it, with its cells as Excel shows them.
func (r *reader) workbook(data []byte) (rows []row, err error) {
	defer func() {
		if recover() != nil { // excelize trusts a workbook's indexes
			rows, err = nil, errBadWorkbook
		}
	}()
	r.place = "row"
	if err := r.inspectArchive(data); err != nil {
		return nil, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
	if err != nil {
		return nil, errBadWorkbook
	}
	defer book.Close()
	sheets := book.GetSheetList()
	for _, sheet := range sheets[:min(len(sheets), maxSheets)] {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		if rows, err = r.sheet(book, sheet); err != nil {
			return nil, err
		}
		if len(rows) > 0 {
			if len(sheets) > 1 {
				r.note(0, fmt.Sprintf("The workbook has %d sheets. Only %.40q was read.", len(sheets), sheet))
			}
			break
		}
	}
	return rows, nil
}

func (r *reader) inspectArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errBadWorkbook
	}
	var unpacked uint64 // archive/zip fails any file that unpacks to more than it declares
	for _, f := range archive.File {
		if unpacked += min(f.UncompressedSize64, maxUnpacked+1); unpacked > maxUnpacked {
			return fmt.Errorf("the workbook unpacks to more than the limit of %d MB", maxUnpacked>>20)
		}
		if strings.HasPrefix(f.Name, "xl/media/") {
			r.note(0, "The workbook's pictures were left out. Cards show text only.")
		}
	}
	if !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.HasPrefix(f.Name, "xl/") }) {
		return errors.New("this is a document or an archive, not an .xlsx workbook; " + saveAs)
	}
	return nil
}

func (r *reader) sheet(book *excelize.File, name string) ([]row, error) {
	sheet, err := book.Rows(name)
	if err != nil {
		return nil, errBadWorkbook
	}
	defer sheet.Close()
	var rows []row
	for line := 1; sheet.Next(); line++ {
		cells, err := sheet.Columns()
		switch {
		case err != nil || line > excelize.TotalRows:
			return nil, errBadWorkbook
		case len(cells) > maxColumns:
			return nil, r.refuse(line, "it is over %d columns wide; a list has one column or two", maxColumns)
		case len(rows) == maxRows:
			return nil, errTooLong
		}
		if i := slices.IndexFunc(cells, formulaError.MatchString); i >= 0 {
			return nil, r.refuse(line, "a formula has failed with %s", cells[i])
		}
		rows = appendRow(rows, row{line: line, cells: cells})
	}
	if sheet.Error() != nil {
		return nil, errBadWorkbook
	}
	return rows, nil
}
