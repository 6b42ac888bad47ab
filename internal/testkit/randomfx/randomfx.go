// Package randomfx writes random effect files and command lines, for tests of what must hold for them all.
// A seed gives the same on every machine. A new key needs a row in features.go, and a new flag one in flags.go.
package randomfx

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Effect returns the text of an effect of a few small frames. It refers to Files, and may have nothing in view.
func Effect(seed int) string {
	text := draw(effectFeatures, fmt.Sprint(seed)) + "\nemitters:\n"
	for i := range 1 + seed%3 {
		text += "  - {" + strings.ReplaceAll(draw(emitterFeatures, fmt.Sprint(seed, i)), "\n", ",\n     ") + "}\n"
	}
	return text + subEmitter(seed, text)
}

// subEmitter returns the emitter that the events in a text name, if there are any.
func subEmitter(seed int, text string) string {
	if !strings.Contains(text, "child") {
		return ""
	}
	return "  - {" + strings.ReplaceAll(draw(childFeatures, fmt.Sprint(seed, "child")), "\n", ",\n     ") + "}\n"
}

// A feature is a way to write one key.
type feature struct {
	// percent is its chance, if no earlier row has given the key.
	percent int
	// key may be GROUP.KEY, for one key of a group such as forces.
	key string
	// value is YAML with holes, which may nest: <a|b> is a choice, <1:5> a number with two decimals,
	// <1#5> a whole number, <-3^2> a number from 1e-3 to under 1e3, and <name> one of the macros.
	value string
	// when lists the keys that earlier rows must have given or, after a !, must not have.
	when string
}

// A Setting is a key or a flag, with its value.
type Setting struct{ Name, Value string }

// choose fills some of the features, beside some names that count as given.
// Each row has random numbers of its own, so a new row disturbs no other.
func choose(features []feature, seed string, given ...string) (chosen []Setting) {
	for _, f := range features {
		hash := fnv.New64a()
		fmt.Fprint(hash, seed, f.key, f.value)
		random := rand.New(rand.NewPCG(hash.Sum64(), 0))
		if random.IntN(100) < f.percent && f.fits(given) {
			given, chosen = append(given, f.key), append(chosen, Setting{f.key, fill(f.value, random)})
		}
	}
	return chosen
}

// draw returns a line for each key.
func draw(features []feature, seed string) string {
	var order, lines []string
	groups := map[string][]string{}
	for _, s := range choose(features, seed) {
		group, key, grouped := strings.Cut(s.Name, ".")
		if !grouped {
			lines = append(lines, s.Name+": "+s.Value)
			continue
		}
		if groups[group] == nil {
			order = append(order, group)
		}
		groups[group] = append(groups[group], key+": "+s.Value)
	}
	for _, group := range order {
		lines = append(lines, group+": {"+strings.Join(groups[group], ", ")+"}")
	}
	return strings.Join(lines, "\n")
}

func (f feature) fits(given []string) bool {
	for condition := range strings.FieldsSeq(f.when + " !" + f.key) {
		key, without := strings.CutPrefix(condition, "!")
		if slices.Contains(given, key) == without {
			return false
		}
	}
	return true
}

var (
	innermostHole = regexp.MustCompile(`<[^<>]*>`)
	numberHole    = regexp.MustCompile(`^(-?\d+)([:#^])(-?\d+)$`)
)

// fill fills the holes of a value, from the inside out. It uses no floating point, which might differ between CPUs.
func fill(value string, random *rand.Rand) string {
	for innermostHole.MatchString(value) {
		value = innermostHole.ReplaceAllStringFunc(value, func(hole string) string {
			hole = strings.Trim(hole, "<>")
			if macro, ok := macros[hole]; ok {
				return fill(macro, random)
			}
			if parts := numberHole.FindStringSubmatch(hole); parts != nil {
				return number(parts[1], parts[2], parts[3], random)
			}
			choices := strings.Split(hole, "|")
			return choices[random.IntN(len(choices))]
		})
	}
	return value
}

func number(from, kind, to string, random *rand.Rand) string {
	low, _ := strconv.Atoi(from) // the pattern has checked them
	high, _ := strconv.Atoi(to)
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	switch kind {
	case ":":
		return fmt.Sprintf("%de-2", between(100*low, 100*high))
	case "^":
		return fmt.Sprintf("%de%d", between(100, 999), between(low, high)-2)
	}
	return strconv.Itoa(between(low, high))
}
