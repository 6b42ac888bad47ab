package native

import (
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/color/css"
	"github.com/fxbake/fxbake/internal/load/input"
	kf "github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/render"
)

func (l *loader) background(n *kf.Node) *render.Background {
	if n == nil {
		return nil
	}
	background, err := Background(l.files, n.File.Path, n.Text)
	if err != nil {
		l.reader.Errorf(n, "background: %v", err)
	}
	return background
}

// Background reads a colour, or the path of an image beside a file.
func Background(files *input.Files, file, text string) (*render.Background, error) {
	c, err := css.Parse(text)
	if err == nil || !isPath(text) || strings.HasSuffix(text, ")") {
		return &render.Background{Color: css.Bytes(c)}, err
	}
	picture, err := files.Picture(input.Beside(file, text), limit.FrameSide)
	return &render.Background{Image: picture}, err
}
