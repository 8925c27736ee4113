package document

import (
	"slices"

	"selforg/scenes/kit/sceneview"
)

// Workspace is the set of open documents, any number per scene. The zero value is empty.
type Workspace struct {
	documents []*Document // in order of activation; the last is active
}

// GetActiveDocument returns the most recently activated document. It panics if the workspace is empty.
func (w *Workspace) GetActiveDocument() *Document { return w.documents[len(w.documents)-1] }

// ActivateDocument makes doc the active document, and adds it if it is not open.
func (w *Workspace) ActivateDocument(doc *Document) {
	w.CloseDocument(doc)
	w.documents = append(w.documents, doc)
}

// CloseDocument removes doc, if it is open.
func (w *Workspace) CloseDocument(doc *Document) {
	w.documents = slices.DeleteFunc(w.documents, func(other *Document) bool { return other == doc })
}

// FindLatestDocument returns the most recently activated document of scene, or nil.
func (w *Workspace) FindLatestDocument(scene *sceneview.Scene) *Document {
	for _, doc := range slices.Backward(w.documents) {
		if doc.Scene == scene {
			return doc
		}
	}
	return nil
}

// ListDocuments returns the open documents, from the least to the most recently activated.
func (w *Workspace) ListDocuments() []*Document { return slices.Clone(w.documents) }

// ListSupersededDocuments returns the documents that are not the latest of their scene, in the order of ListDocuments.
func (w *Workspace) ListSupersededDocuments() []*Document {
	return slices.DeleteFunc(w.ListDocuments(), func(doc *Document) bool { return w.FindLatestDocument(doc.Scene) == doc })
}
