package libgdx

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/importers"
	"github.com/fxbake/fxbake/internal/load/importers/artwork"
	"github.com/fxbake/fxbake/internal/load/importers/stepped"
)

// The words of a choice are in the order of its constants.
const (
	point = iota
	line
	square
	ellipse
)

const (
	both = iota
	top
	bottom
)

const (
	single = iota
	random
	animated
)

// A config is one emitter. Times are milliseconds.
type config struct {
	name                              string
	delay, duration, xOffset, yOffset span
	least, capacity                   int
	emission, life, lifeOffset        scaled
	shape, side                       int
	edges                             bool
	spawnWidth, spawnHeight           scaled
	width, height                     scaled
	velocity, angle, rotation         scaled
	wind, gravity, opacity            scaled
	tints                             []stepped.Color
	tintTimeline                      timeline
	continuous, aligned               bool
	additive, premultiplied           bool
	spriteMode                        int
	images                            []string

	sizes       []artwork.Size // of the images
	longestLife float64
}

// A parser takes values by their position, as libGDX does. Keys only tell the layouts apart, and show a missing line.
type parser struct {
	importers.Mistakes
	text       *importers.Text
	last, next int // the offsets of the line last taken, and of the one after it
}

func parse(text *importers.Text) ([]*config, error) {
	p := &parser{text: text}
	var configs []*config
	for p.peek() != "" && p.Err == nil {
		if len(configs) == limit.Emitters {
			return nil, limit.Exceeded("emitters", limit.Emitters+1, limit.Emitters)
		}
		configs = append(configs, p.emitter())
	}
	return configs, p.Err
}

func (p *parser) fail(message string, args ...any) { p.Failf(p.text, p.last, message, args...) }

// take returns the next line that is not blank, or "" at the end or after a mistake.
func (p *parser) take() string {
	for p.next < len(p.text.Content) && p.Err == nil {
		line, _, _ := strings.Cut(p.text.Content[p.next:], "\n")
		p.last, p.next = p.next, p.next+len(line)+1
		line = strings.TrimSpace(line)
		if line != "" {
			return p.text.Use(p.last, line)
		}
	}
	return ""
}

func (p *parser) peek() string {
	ahead := *p
	return ahead.take()
}

// sees reports whether the next line starts with some words, whatever its spaces and letter case.
func (p *parser) sees(words string) bool {
	fold := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, " ", "")) }
	return strings.HasPrefix(fold(p.peek()), fold(words))
}

func (p *parser) expected(what, found string) {
	if found == "" {
		p.fail("the file ends early: expected %s after this line", what)
	}
	p.fail("expected %s, found %s", what, problem.Quote(found))
}

func (p *parser) title(name string) {
	if line := p.take(); !strings.HasPrefix(line, "-") {
		p.expected(fmt.Sprintf(`"- %s -"`, name), line)
	}
}

func (p *parser) word(key string) string {
	line := p.take()
	_, value, ok := strings.Cut(line, ":")
	if !ok {
		p.expected(fmt.Sprintf(`"%s: …"`, key), line)
	}
	return strings.TrimSpace(value)
}

func (p *parser) number(key string) float64 {
	value, err := importers.Number(p.word(key))
	if err != nil {
		p.fail("%s: %v", key, err)
	}
	return float64(float32(value))
}

func (p *parser) choice(key string, words ...string) int {
	word := p.word(key)
	i := slices.Index(words, strings.ToLower(word))
	if i < 0 {
		p.fail("%s: expected %s, found %s", key, strings.Join(words, " or "), problem.Quote(word))
	}
	return max(i, 0)
}

func (p *parser) flag(key string) bool { return p.choice(key, "true", "false") == 0 }

// mostPoints bounds a curve, which is searched for every particle in every step.
const mostPoints = 4096

func (p *parser) list(key string) []float64 {
	count := stepped.Whole(p.number(key + "Count"))
	if count < 1 || count > mostPoints {
		p.fail("%sCount: it must be from 1 to %d", key, mostPoints)
	}
	var values []float64
	for len(values) < count && p.Err == nil {
		values = append(values, p.number(key))
	}
	return values
}

// section starts one, and reports whether it is active. Only an optional one can say that it is not.
func (p *parser) section(name string) bool {
	p.title(name)
	return !p.sees("active") || p.flag("active")
}

func (p *parser) span(key string) span { return span{p.number(key + "Min"), p.number(key + "Max")} }

func (p *parser) ranged(name string) span {
	if !p.section(name) {
		return span{}
	}
	return p.span("low")
}

func (p *parser) scaled(name string) scaled {
	var s scaled
	s.active = p.section(name)
	if s.active {
		s.low = p.span("low")
		if !p.sees("highMin") && strings.HasSuffix(name, " Offset") {
			return scaled{low: s.low} // the oldest editors saved X and Y offsets as plain ranges
		}
		s.high, s.relative = p.span("high"), p.flag("relative")
		s.scaling, s.timeline = p.list("scaling"), p.list("timeline")
		if len(s.scaling) < len(s.timeline) {
			p.fail("%s has %d timeline points, but %d scaling values", name, len(s.timeline), len(s.scaling))
		}
	}
	s.independent = p.sees("independent") && p.flag("independent")
	return s
}

func (p *parser) emitter() *config {
	c := new(config)
	if !p.sees("- Delay -") {
		c.name = p.take()
	}
	c.delay, c.duration = p.ranged("Delay"), p.ranged("Duration")
	p.title("Count")
	c.least, c.capacity = stepped.Whole(p.number("min")), stepped.Whole(p.number("max"))
	c.emission, c.life, c.lifeOffset = p.scaled("Emission"), p.scaled("Life"), p.scaled("Life Offset")
	c.xOffset, c.yOffset = p.scaled("X Offset").low, p.scaled("Y Offset").low
	p.title("Spawn Shape")
	c.shape = p.choice("shape", "point", "line", "square", "ellipse")
	if c.shape == ellipse {
		c.edges, c.side = p.flag("edges"), p.choice("side", "both", "top", "bottom")
	}
	c.spawnWidth, c.spawnHeight = p.scaled("Spawn Width"), p.scaled("Spawn Height")
	if p.sees("- Scale -") {
		c.width = p.scaled("Scale")
	} else {
		c.width, c.height = p.scaled("X Scale"), p.scaled("Y Scale")
	}
	c.velocity, c.angle, c.rotation = p.scaled("Velocity"), p.scaled("Angle"), p.scaled("Rotation")
	c.wind, c.gravity = p.scaled("Wind"), p.scaled("Gravity")
	p.tint(c)
	c.opacity = p.scaled("Transparency")
	c.opacity.relative = false
	p.options(c)
	p.images(c)
	return c
}

func (p *parser) tint(c *config) {
	p.title("Tint")
	channels := p.list("colors")
	for ; len(channels) >= 3; channels = channels[3:] {
		c.tints = append(c.tints, stepped.Color{channels[0], channels[1], channels[2], 1})
	}
	c.tintTimeline = p.list("timeline")
	if len(c.tints) < len(c.tintTimeline) {
		p.fail("Tint has %d timeline points, but %d colours", len(c.tintTimeline), len(c.tints))
	}
}

func (p *parser) options(c *config) {
	p.title("Options")
	p.flag("attached") // the emitter never moves here
	c.continuous, c.aligned, c.additive = p.flag("continuous"), p.flag("aligned"), p.flag("additive")
	p.flag("behind") // only the game reads it
	c.premultiplied = p.sees("premultipliedAlpha") && p.flag("premultipliedAlpha")
	if p.sees("spriteMode") {
		c.spriteMode = p.choice("spriteMode", "single", "random", "animated")
	}
}

// images takes the lines up to the next emitter's name.
func (p *parser) images(c *config) {
	if p.peek() == "" {
		return
	}
	if !p.sees("- Image Path") {
		p.expected(`"- Image Paths -"`, p.take())
	}
	p.take()
	for {
		ahead := *p
		name := ahead.take()
		// The next emitter may have no name, and then its blank lines come after the last image.
		adjacent := ahead.last == p.next
		if name == "" || p.sees("- Delay -") || (ahead.sees("- Delay -") && !adjacent) {
			return
		}
		*p = ahead
		if name != "null" {
			c.images = append(c.images, name)
		}
		if len(c.images) > artwork.MostFrames {
			p.fail("%v", limit.Exceeded("images", float64(len(c.images)), artwork.MostFrames))
		}
	}
}
