package report

import (
	"bytes"
	_ "embed" // for the page's parts
	"html/template"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

// A pageEntry reaches the page as JSON, and the script shows its text only as text.
type pageEntry struct {
	Entry
	Findings []string `json:"findings"`
}

func (r *Report) page() ([]byte, error) {
	entries := make([]pageEntry, len(r.Entries))
	for i, e := range r.Entries {
		entries[i] = pageEntry{e, e.Findings()}
	}
	layout, err := template.New(pageName).Parse(pageHTML)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, struct {
		*Report
		Measure     string
		PageEntries []pageEntry
		HeatStops   [][3]uint8
		Style       template.CSS
		Script      template.JS
	}{r, r.measure(), entries, heatStops, template.CSS(pageCSS), template.JS(pageJS)})
	return out.Bytes(), err
}
