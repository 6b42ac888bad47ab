package keyfile

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
)

// arithmeticPattern tells arithmetic from a number. 10-20 is not taken for it, as that is more likely a range gone wrong.
const arithmeticPattern = `[$*/(]`

var (
	arithmetic = lazyregexp.New(arithmeticPattern)
	// A hyphen within a name belongs to it, so $a-b is one parameter.
	operand = lazyregexp.New(`^(?:\$[\pL_\x{fffd}](?:-*[\pL\pN_\x{fffd}])*|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)`)
)

// negate is the step for a minus sign with nothing to its left.
const negate = "~"

// A formula turns arithmetic into steps in postfix order: operands as they were written, and operators.
type formula struct {
	rest  string
	steps []string
	depth int
}

// compile returns the steps of some arithmetic, or nil if the text is anything else.
func compile(text string) []string {
	f := formula{rest: text}
	if !arithmetic().MatchString(text) || !f.sum() || strings.TrimSpace(f.rest) != "" {
		return nil
	}
	return f.steps
}

// take passes over the next character and returns it, if it is one of some.
func (f *formula) take(choices string) string {
	f.rest = strings.TrimSpace(f.rest)
	if f.rest == "" || strings.IndexByte(choices, f.rest[0]) < 0 {
		return ""
	}
	taken := f.rest[:1]
	f.rest = f.rest[1:]
	return taken
}

func (f *formula) sum() bool { return f.chain("+-", f.product) }

func (f *formula) product() bool { return f.chain("*/", f.factor) }

// chain reads parts that are joined by operators of one rank, from left to right.
func (f *formula) chain(operators string, part func() bool) bool {
	if !part() {
		return false
	}
	for operator := f.take(operators); operator != ""; operator = f.take(operators) {
		if !part() {
			return false
		}
		f.steps = append(f.steps, operator)
	}
	return true
}

func (f *formula) factor() bool {
	f.depth++
	defer func() { f.depth-- }()
	if f.depth > limit.Depth {
		return false
	}
	switch f.take("(+-") {
	case "(":
		return f.sum() && f.take(")") != ""
	case "+":
		return f.factor()
	case "-":
		valid := f.factor()
		f.steps = append(f.steps, negate)
		return valid
	}
	text := operand().FindString(f.rest)
	f.rest, f.steps = f.rest[len(text):], append(f.steps, text)
	return text != ""
}

// calculate works out the steps of a node. It returns false, having recorded why, if they have no finite value.
func (r *Reader) calculate(n *Node, steps []string) (float64, bool) {
	if value, known := r.results[n]; known {
		return value, true
	}
	if slices.Contains(r.calculating, n) {
		r.Invalid(n, "%s depends on itself", n.Describe())
		return 0, false
	}
	r.calculating = append(r.calculating, n)
	defer func() { r.calculating = r.calculating[:len(r.calculating)-1] }()

	before, term := len(r.Problems), Type[float64]{Parse: between(-math.MaxFloat64, math.MaxFloat64)}
	var stack []float64
	for _, step := range steps {
		top := len(stack) - 1
		switch step {
		case negate:
			stack[top] = 0 - stack[top] // which, unlike a plain minus, never gives -0
		case "+", "-", "*", "/":
			if step == "/" && stack[top] == 0 {
				r.Invalid(n, "%s divides by zero", n.Describe())
			}
			stack = append(stack[:top-1], operate(step, stack[top-1], stack[top]))
		default:
			stack = append(stack, term.Read(r, n.Word(step)))
		}
		if len(r.Problems) > before || r.exhausted() {
			return 0, false
		}
	}
	if !fmath.Finite(stack[0]) {
		r.Invalid(n, "%s is too large to work out", n.Describe())
		return 0, false
	}
	if r.results == nil {
		r.results = map[*Node]float64{}
	}
	r.results[n] = stack[0]
	return stack[0], true
}

func operate(operator string, a, b float64) float64 {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return float64(a * b)
	}
	return a / b
}

// Calculated returns arithmetic as its result, which needs no parameters, and any other node itself.
// The result keeps brackets round it, so that it is still rounded where a whole number is wanted.
func (r *Reader) Calculated(n *Node) *Node {
	steps := compile(n.Text)
	if steps == nil || !strings.Contains(n.Text, "$") {
		return n
	}
	value, _ := r.calculate(n, steps)
	return n.Word("(" + strconv.FormatFloat(value, 'g', -1, 64) + ")")
}

// IsParam reports whether a node is a $name and nothing more.
func IsParam(n *Node) bool {
	name, marked := strings.CutPrefix(n.Text, "$")
	return marked && ParamName().MatchString(name)
}
