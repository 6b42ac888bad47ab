package keys

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/files/textfile"
)

// foreignKeys finds keys in other tools' text files, by extension: each match
// is a section's title, or a key and its value.
var foreignKeys = map[string]lazyregexp.Pattern{
	".plist": lazyregexp.New(`()<key>([^<]*)</key>\s*<(?:\w+>([^<]*)</|(\w+)\s*/>)`),
	".pex":   lazyregexp.New(`()<(\w+)\s+([^<>]*?)\s*/>()`),
	".p":     lazyregexp.New(`(?m)^- (.+?) -\s*$|^(\w+): *(.*)()$`),
	".tscn":  lazyregexp.New(`(?m)^\[(?:node name|sub_resource .*?\bid)="?([^"\]]*).*$|^([\w/]+) = (.*)()$`),
}

func (l *keyList) addForeign(extension string, data []byte) {
	entry := foreignKeys[extension]
	if entry == nil {
		return
	}
	section, seen := "", map[string]int{}
	for _, match := range entry().FindAllStringSubmatch(textfile.Decode(data), 2*mostKeys) {
		if match[2] == "" {
			section = match[1]
			continue
		}
		name := section + "." + match[2]
		seen[name]++
		if seen[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, seen[name])
		}
		l.add(name, cmp.Or(strings.TrimSpace(match[3]), match[4], `""`))
	}
}
