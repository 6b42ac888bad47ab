package compare

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/fxbake/fxbake/internal/textfile"
)

// foreignKeys finds keys in other tools' text files, by extension: each match
// is a section's title, or a key and its value. They only explain a change, and never decide one.
var foreignKeys = map[string]*regexp.Regexp{
	".plist": regexp.MustCompile(`()<key>([^<]*)</key>\s*<(?:\w+>([^<]*)</|(\w+)\s*/>)`),
	".pex":   regexp.MustCompile(`()<(\w+)\s+([^<>]*?)\s*/>()`),
	".p":     regexp.MustCompile(`(?m)^- (.+?) -\s*$|^(\w+): *(.*)()$`),
	".tscn":  regexp.MustCompile(`(?m)^\[(?:node name|sub_resource .*?\bid)="?([^"\]]*).*$|^([\w/]+) = (.*)()$`),
}

func (l *keyList) addForeign(extension string, data []byte) {
	pattern := foreignKeys[extension]
	if pattern == nil {
		return
	}
	section, seen := "", map[string]int{}
	for _, match := range pattern.FindAllStringSubmatch(textfile.Decode(data), 2*mostKeys) {
		if match[2] == "" {
			section = match[1]
			continue
		}
		name := section + "." + match[2]
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, seen[name])
		}
		l.add(name, cmp.Or(strings.TrimSpace(match[3]), match[4], `""`))
	}
}
