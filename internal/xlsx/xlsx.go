// Package xlsx reads a workbook's cells as Excel shows them, at a bounded cost.
//
// A workbook of a few kilobytes can describe gigabytes, and a library that builds all of one can't be stopped. So this
// streams the few parts that it needs, and charges all that it reads or makes to a budget.
package xlsx

import (
	"archive/zip"
	"bytes"
	"errors"
	"path"
	"strings"

	"flipside/internal/reason"
)

// Why a workbook can't be read.
var (
	ErrDamaged     = reason.Give(errors.New("this workbook is damaged and can't be read"), "workbook_damaged")
	ErrNotWorkbook = reason.Give(errors.New("this is a document or an archive, not an .xlsx workbook"), "not_a_workbook")
	ErrTooLarge    = reason.Give(errors.New("this workbook holds too much to read"), "workbook_too_large")
)

const maxSheets = 100

// A Book is an open workbook. It is for one goroutine.
type Book struct {
	// Sheets are the names of those that aren't hidden.
	Sheets []string
	// HasPictures is set if there is one on any sheet.
	HasPictures, HasHiddenSheets bool

	files  map[string]*zip.File
	budget budget
	// parts gives the file of each sheet, by its name.
	parts   map[string]string
	texts   []string
	numbers numbers
}

// Open reads what a workbook's sheets share.
func Open(data []byte) (*Book, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, ErrDamaged
	}
	b := &Book{files: map[string]*zip.File{}, parts: map[string]string{}, budget: fullBudget}
	for _, f := range archive.File {
		name := strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/"))
		b.files[name] = f
		b.HasPictures = b.HasPictures || strings.HasPrefix(name, "xl/media/")
	}
	if b.files["xl/workbook.xml"] == nil {
		return nil, ErrNotWorkbook
	}
	// A part is found by its id, or the workbook's only one of a kind by that.
	targets := map[string]string{"sharedStrings": "xl/sharedstrings.xml", "styles": "xl/styles.xml"}
	err = b.walk("xl/_rels/workbook.xml.rels", func(e event) {
		if e.opens("Relationship") {
			target, absolute := strings.CutPrefix(strings.ToLower(e.attr("Target")), "/")
			if !absolute {
				target = path.Join("xl", target)
			}
			targets[e.attr("Id")], targets[path.Base(e.attr("Type"))] = target, target
		}
	})
	for _, read := range []func() error{
		func() error { return b.readSheets(targets) },
		func() error { return b.readTexts(targets["sharedStrings"]) },
		func() error { return b.readStyles(targets["styles"]) },
	} {
		if err == nil {
			err = read()
		}
	}
	return b, err
}

func (b *Book) readSheets(targets map[string]string) error {
	return b.walk("xl/workbook.xml", func(e event) {
		switch {
		case e.opens("workbookPr"):
			b.numbers.from1904 = b.numbers.from1904 || e.is("date1904")
		case e.opens("sheet") && strings.Contains(strings.ToLower(e.attr("state")), "hidden"):
			b.HasHiddenSheets = true
		case e.opens("sheet") && len(b.Sheets) < maxSheets:
			b.Sheets = append(b.Sheets, e.attr("name"))
			b.parts[e.attr("name")] = targets[e.attr("id")]
		}
	})
}

func (b *Book) readTexts(part string) error {
	var t richText
	return b.walk(part, func(e event) {
		if t.hear(e); e.closes("si") {
			b.texts = append(b.texts, t.take())
		}
	})
}
