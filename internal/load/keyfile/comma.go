package keyfile

import (
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// joinCalls mends rgb(1, 2, 3), which YAML splits at its commas within brackets or
// braces. stride is 1 for a list, and 2 for a map, where the later parts have become keys.
func joinCalls(y *yaml.Node, stride int) []*yaml.Node {
	if y.Style&yaml.FlowStyle == 0 {
		return y.Content
	}
	const mostParts = 7 // a range between two colours with alpha
	var joined []*yaml.Node
	for i := 0; i < len(y.Content); i++ {
		item := *y.Content[i]
		for parts := 1; i%stride == stride-1 && i+stride < len(y.Content) && parts < mostParts && unclosed(&item); parts++ {
			item.Value += ", " + y.Content[i+1].Value
			i += stride
		}
		joined = append(joined, &item)
	}
	return joined
}

func unclosed(y *yaml.Node) bool {
	return y.Kind == yaml.ScalarNode && y.Style == 0 && strings.Count(y.Value, "(") > strings.Count(y.Value, ")")
}

// checkCommas reports a decimal comma in a list of numbers: one with no space, among others that have one.
func (p *Parser) checkCommas(y *yaml.Node) {
	suspect, spaced := 0, false
	for i := 1; i < len(y.Content) && y.Style&yaml.FlowStyle != 0; i++ {
		if unclosed(y.Content[i-1]) {
			return
		}
		if splitNumber(y.Content[i-1], y.Content[i]) {
			suspect = i
		}
		spaced = spaced || !touching(y.Content[i-1], y.Content[i])
	}
	if suspect > 0 && spaced {
		p.reportComma(y.Content[suspect-1], y.Content[suspect])
	}
}

func (p *Parser) reportComma(whole, fraction *yaml.Node) {
	p.report(whole.Line, whole.Column, "%s,%s looks like a decimal comma: write %[1]s.%[2]s, or put a space after the comma",
		whole.Value, fraction.Value)
}

func touching(a, b *yaml.Node) bool {
	return a.Line == b.Line && b.Column == a.Column+utf8.RuneCountInString(a.Value)+1
}

func splitNumber(a, b *yaml.Node) bool {
	digit := func(c byte) bool { return c >= '0' && c <= '9' }
	whole := a.Value[strings.LastIndex(a.Value, "..")+1:]
	return a.Style == 0 && b.Style == 0 && a.Value != "" && b.Value != "" && touching(a, b) &&
		digit(a.Value[len(a.Value)-1]) && digit(b.Value[0]) && !strings.Contains(strings.TrimPrefix(whole, "."), ".")
}
