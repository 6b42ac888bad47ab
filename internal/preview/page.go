package preview

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
)

//go:embed page/*.html page/*.css page/*.js page/*.svg page/edit
var page embed.FS

// pageTypes does not depend on the machine's own table, where Windows may call a script plain text.
var pageTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".svg": "image/svg+xml",
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	if name == "" {
		name = "index.html"
	}
	data, err := fs.ReadFile(page, "page/"+name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	reply(w, pageTypes[path.Ext(name)], data)
}
