package report

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
)

//go:embed page
var pageFiles embed.FS

// joined returns some of the page's files as one text. A page that is opened from a file may not import modules.
func joined(pattern string) (text string) {
	names, _ := fs.Glob(pageFiles, pattern) // neither can fail, as the files are in the program
	for _, name := range names {
		data, _ := pageFiles.ReadFile(name)
		text += string(data) + "\n"
	}
	return text
}

// A pageEntry reaches the page as JSON, and the script shows its text only as text.
type pageEntry struct {
	Entry
	Findings   []string  `json:"findings"`
	Textures   []Texture `json:"textures"`
	Visibility float64   `json:"visibility"`
}

func (r *Report) page() ([]byte, error) {
	entries := make([]pageEntry, len(r.Entries))
	for i, e := range r.Entries {
		entries[i] = pageEntry{e, e.Findings(), e.Textures, e.visibility()}
	}
	layout, err := template.ParseFS(pageFiles, "page/index.html")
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
	}{r, r.measure(), entries, heatStops, template.CSS(joined("page/*.css")), template.JS(joined("page/*.js"))})
	return out.Bytes(), err
}
