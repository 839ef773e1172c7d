package ingest

import (
	"path/filepath"
	"strings"

	"procreason/ingest/document"
	"procreason/ingest/format/rich"
	"procreason/ingest/format/rst"
)

// format is a family of files that one reader takes.
type format uint8

const (
	unknownFormat format = iota
	quadFormat
	jsonLDFormat
	jsonFormat
	ruleFormat
	alephFormat
	tableFormat
	textFormat
	documentFormat
	corpusFormat
	lexiconFormat
)

const readable = "ingest reads .txt, .md, .html, .docx, .pptx, .pdf, .conllu, .tsv, .csv, .xlsx, .dl, .b, .nq, .nt, .jsonld, .rs3, .rs4, .dis, .rsd and .rels"

func formatOf(name string) format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".nq", ".nt", ".nquads", ".ntriples":
		return quadFormat
	case ".jsonld":
		return jsonLDFormat
	case ".json":
		return jsonFormat
	case ".dl", ".pl":
		return ruleFormat
	case ".b":
		return alephFormat
	case ".tsv", ".csv", ".tab", ".xlsx", ".xlsm":
		return tableFormat
	case ".txt", ".text":
		return textFormat
	}
	switch {
	case document.IsFile(name), rich.IsFile(name):
		return documentFormat
	case rst.IsFile(name):
		return corpusFormat
	}
	return unknownFormat
}
