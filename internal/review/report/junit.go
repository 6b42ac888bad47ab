package report

import (
	"encoding/xml"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite struct {
		junitCounts
		Cases []junitCase `xml:"testcase"`
	} `xml:"testsuite"`
}

type junitCase struct {
	Class   string      `xml:"classname,attr"`
	Name    string      `xml:"name,attr"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
	Output  string      `xml:"system-out,omitempty"`
}

type junitFault struct {
	Type    Status `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (r *Report) junit() ([]byte, error) {
	const name, mostKeys = "fxbake", 100
	var suites junitSuites
	suites.junitCounts = junitCounts{name, len(r.Entries), r.Counts[Changed] + r.Counts[Added] + r.Counts[Removed], r.Counts[Broken]}
	suites.Suite.junitCounts = suites.junitCounts
	for _, e := range r.Entries {
		c := junitCase{Class: name, Name: problem.Printable(e.Name)}
		details := problem.PrintableLines(strings.Join(slices.Concat(e.Findings(), e.warnings(), e.Details(mostKeys)), "\n"))
		switch e.Status {
		case Broken:
			first, _, _ := strings.Cut(e.Error, "\n")
			c.Error = &junitFault{e.Status, first, e.Error}
			c.Output = details
		case Equal:
			c.Output = details
		default:
			c.Failure = &junitFault{e.Status, strings.Join(append([]string{string(e.Status)}, e.Findings()...), "; "), details}
		}
		suites.Suite.Cases = append(suites.Suite.Cases, c)
	}
	data, err := xml.MarshalIndent(suites, "", "  ")
	return []byte(xml.Header + string(data) + "\n"), err
}
