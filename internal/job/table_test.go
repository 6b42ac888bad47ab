package job

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/presets"
)

// samples has a text for each word that the help uses for a value, and for the settings that take their own words.
var samples = map[string]string{
	"N": "7", "SECONDS": "0.1", "PATH": "out/a.png", "COLOUR": "#ff8000ff", "SIZE": "2000000", "FILE": "a.png", "PATH=VALUE": "a=1,2",
	"COLUMNSxROWS": "4x2", "S,...": "0.5", "REV": "main", "DIR": "x", "NAME": "a", "EFFECT": "fire", "TIMES": "0.25", "I/N": "2/3", "LEVELS": "3",
	"A..B": "2..5", "PATH=A,B,...": "a=1,2", "EMITTER": "sparks", "X,Y": "0.5,1", "STRENGTH": "0.25",
}

// A build goes by the printed spec to tell what is stale, so a setting that is lost in print would pass unseen.
func TestEverySettingPrintsWhatItParsed(t *testing.T) {
	for _, s := range table {
		text := samples[strings.Split(s.Usage+"``", "`")[1]]
		if s.IsSwitch {
			text = "true"
		} else if len(s.Words) > 0 {
			text = s.Words[len(s.Words)-1]
		}
		var spec Spec
		if texts := s.Texts(&spec); texts != nil {
			t.Errorf("--%s prints %q when it is not given", s.Name, texts)
		}
		if err := s.Set(&spec, text); err != nil {
			t.Errorf("--%s %s: %v", s.Name, text, err)
		} else if got := s.Texts(&spec); !slices.Equal(got, []string{text}) {
			t.Errorf("--%s %s prints as %q", s.Name, text, got)
		}
	}
}

func TestNoCommandHasANameTwice(t *testing.T) {
	for i := range commandNames {
		c := Command(1 << i)
		for _, s := range Settings(c) {
			if Lookup(c, s.Name) != s {
				t.Errorf("%s has two of --%s", c, s.Name)
			}
		}
	}
}

func TestCommandLine(t *testing.T) {
	spec := Spec{Command: Render, Arguments: []string{"-a.yaml"}, Contact: true}
	spec.Width, spec.Height, spec.Loop, spec.Set = 64, 32, new(false), []string{"a=1", "b=2"}
	if err := spec.SetOutputs("x/"); err != nil {
		t.Fatal(err)
	}
	const want = "render ./-a.yaml --contact --set a=1 --set b=2 --loop=false --size 64x32 -o x/%04d.png"
	if got := strings.Join(spec.CommandLine(), " "); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestPolicy(t *testing.T) {
	warnings := []presets.Warning{{Name: problem.Clipped, Message: "c"}, {Name: problem.MissingTexture, Message: "m"}}
	for _, c := range []struct {
		policy Policy
		want   string
	}{
		{Policy{}, "2 <nil>"},
		{Policy{Lasting: true}, "1 m; allow missing-texture lets this pass"},
		{Policy{Lasting: true}.With(Policy{Allowed: []string{problem.MissingTexture}}), "1 <nil>"},
		{Policy{Allowed: []string{problem.MissingTexture}}.With(Policy{Strict: true}), "0 c; allow clipped lets this pass"},
	} {
		shown, err := c.policy.Judge(warnings, "allow %s")
		if got := fmt.Sprint(len(shown), " ", err); got != c.want {
			t.Errorf("%+v gives %s, want %s", c.policy, got, c.want)
		}
	}
}
