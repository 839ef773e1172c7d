package pdf

import (
	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"
)

// notePictures notes a page that has a picture, which may well show text.
func (r *reader) notePictures(engine pdfium.Pdfium, at requests.Page, objects int) error {
	for i := range objects {
		object, err := engine.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: at, Index: i})
		if err != nil {
			return err
		}
		if kind, err := engine.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject}); err == nil && kind.Type == enums.FPDF_PAGEOBJ_IMAGE {
			r.Omit("pictures", len(r.pages))
			break
		}
	}
	return nil
}

// noteAnnotations notes a page with text that lies on top of it. A faulty annotation shows nothing, and is passed over.
func (r *reader) noteAnnotations(engine pdfium.Pdfium, at requests.Page) error {
	annotations, err := engine.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: at})
	if err != nil {
		return err
	}
	for i := range annotations.Count {
		a, err := engine.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: at, Index: i})
		if err != nil {
			continue
		}
		if kind, err := engine.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: a.Annotation}); err == nil &&
			(kind.Subtype == enums.FPDF_ANNOT_SUBTYPE_TEXT || kind.Subtype == enums.FPDF_ANNOT_SUBTYPE_FREETEXT || kind.Subtype == enums.FPDF_ANNOT_SUBTYPE_WIDGET) {
			r.Omit("comments and form fields", len(r.pages))
		}
		if _, err := engine.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: a.Annotation}); err != nil {
			return err
		}
	}
	return nil
}
