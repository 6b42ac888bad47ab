package pixi

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
)

// An expression is arithmetic in x. The runtime runs a path as JavaScript; here it is only ever parsed.
type expression func(x float64) float64

const longestPath = 2000 // characters

// pathToken passes over the characters that the runtime drops.
var pathToken = lazyregexp.New(`\d+\.?\d*|\.\d+|[A-Za-z_]\w*|\*\*|[-+*/(),]`)

func readPath(n *node) expression {
	if len(n.word()) > longestPath {
		n.fail("%v", limit.Exceeded("characters", float64(len(n.text)), longestPath))
		return nil
	}
	p := &pathParser{tokens: pathToken().FindAllString(cmp.Or(n.text, "x"), -1)}
	e := p.sum()
	if len(p.tokens) > 0 {
		p.unexpected()
	}
	if p.err != nil {
		n.fail("%v; a path is arithmetic in x, with the functions of JavaScript's Math", p.err)
	}
	return e
}

type pathParser struct {
	tokens []string
	err    error
}

func (p *pathParser) unexpected() {
	found := "end"
	if len(p.tokens) > 0 {
		found = problem.Quote(p.tokens[0])
	}
	p.err, p.tokens = cmp.Or(p.err, fmt.Errorf("unexpected %s", found)), nil
}

func (p *pathParser) accept(token string) bool {
	found := len(p.tokens) > 0 && p.tokens[0] == token
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

func (p *pathParser) expect(token string) {
	if !p.accept(token) {
		p.unexpected()
	}
}

func combined(operate func(a, b float64) float64, a, b expression) expression {
	return func(x float64) float64 { return operate(a(x), b(x)) }
}

// chain parses operands with either of two operators between them, from the left.
func (p *pathParser) chain(operand func() expression, first, second string) expression {
	e := operand()
	for {
		switch {
		case p.accept(first):
			e = combined(binaries[first], e, operand())
		case p.accept(second):
			e = combined(binaries[second], e, operand())
		default:
			return e
		}
	}
}

func (p *pathParser) sum() expression     { return p.chain(p.product, "+", "-") }
func (p *pathParser) product() expression { return p.chain(p.signed, "*", "/") }

func (p *pathParser) signed() expression {
	switch {
	case p.accept("+"):
		return p.signed()
	case p.accept("-"):
		return combined(binaries["-"], fixed(0), p.signed())
	}
	e := p.operand()
	if p.accept("**") {
		return combined(power, e, p.signed())
	}
	return e
}

func fixed(value float64) expression { return func(float64) float64 { return value } }

func (p *pathParser) operand() expression {
	name := ""
	if len(p.tokens) > 0 {
		name = p.tokens[0]
	}
	value, isConstant := constants[name]
	if name != "" && name[0] <= '9' {
		parsed, err := strconv.ParseFloat(name, 64)
		value, isConstant = parsed, err == nil
	}
	switch {
	case p.accept("x"):
		return func(x float64) float64 { return x }
	case p.accept("Math"):
		return p.operand()
	case p.accept("("):
		defer p.expect(")")
		return p.sum()
	case isConstant:
		p.accept(name)
		return fixed(value)
	case p.accept("random"):
		p.expect("(")
		p.expect(")")
		return func(x float64) float64 { return fmath.Key(math.Float64bits(x)).With(0).Unit() }
	case unaries[name] != nil || (binaries[name] != nil && len(name) > 1):
		p.accept(name)
		return p.call(name)
	}
	p.unexpected()
	return nil
}

func (p *pathParser) call(name string) expression {
	p.expect("(")
	defer p.expect(")")
	e := p.sum()
	if function := unaries[name]; function != nil {
		return func(x float64) float64 { return function(e(x)) }
	}
	p.expect(",")
	for more := true; more; more = p.accept(",") {
		e = combined(binaries[name], e, p.sum())
	}
	return e
}

const degrees = 180 / math.Pi

var constants = map[string]float64{
	"PI": math.Pi, "E": math.E, "LN2": math.Ln2, "LN10": math.Ln10, "LOG2E": math.Log2E, "LOG10E": math.Log10E,
	"SQRT2": math.Sqrt2, "SQRT1_2": 1 / math.Sqrt2,
}

var binaries = map[string]func(a, b float64) float64{
	"+":   func(a, b float64) float64 { return a + b },
	"-":   func(a, b float64) float64 { return a - b },
	"*":   func(a, b float64) float64 { return a * b },
	"/":   func(a, b float64) float64 { return a / b },
	"pow": power, "min": math.Min, "max": math.Max, "hypot": fmath.Hypot[float64], "atan2": angle,
}

var unaries = map[string]func(float64) float64{
	"abs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc, "sqrt": math.Sqrt,
	"sin": sine, "cos": cosine, "exp": fmath.Exp, "log": logarithm,
	"tan":   func(x float64) float64 { return sine(x) / cosine(x) },
	"asin":  func(x float64) float64 { return angle(x, math.Sqrt(fmath.MulAdd(-x, x, 1))) },
	"acos":  func(x float64) float64 { return angle(math.Sqrt(fmath.MulAdd(-x, x, 1)), x) },
	"atan":  func(x float64) float64 { return angle(x, 1) },
	"sinh":  func(x float64) float64 { return (fmath.Exp(x) - fmath.Exp(-x)) / 2 },
	"cosh":  func(x float64) float64 { return (fmath.Exp(x) + fmath.Exp(-x)) / 2 },
	"tanh":  func(x float64) float64 { return 1 - 2/(fmath.Exp(x+x)+1) },
	"asinh": func(x float64) float64 { return logarithm(x + fmath.Hypot(x, 1)) },
	"acosh": func(x float64) float64 { return logarithm(x + math.Sqrt(fmath.MulAdd(x, x, -1))) },
	"atanh": func(x float64) float64 { return logarithm((1+x)/(1-x)) / 2 },
	"expm1": func(x float64) float64 { return fmath.Exp(x) - 1 },
	"log1p": func(x float64) float64 { return logarithm(1 + x) },
	"log2":  func(x float64) float64 { return logarithm(x) / math.Ln2 },
	"log10": func(x float64) float64 { return logarithm(x) / math.Ln10 },
	"cbrt":  func(x float64) float64 { return math.Copysign(fmath.Cbrt(math.Abs(x)), x) },
	"round": func(x float64) float64 { return math.Floor(x + 0.5) },
	"sign":  func(x float64) float64 { return float64(cmp.Compare(x, 0)) },
}

func sine(radians float64) float64 {
	sin, _ := fmath.SinCos(float64(radians * degrees))
	return sin
}

func cosine(radians float64) float64 { return sine(radians + math.Pi/2) }

func angle(y, x float64) float64 {
	if math.IsNaN(x + y) {
		return math.NaN()
	}
	return fmath.Atan2(y, x) / degrees
}

func logarithm(x float64) float64 {
	if x > 0 {
		return fmath.Log(x)
	}
	return math.NaN()
}

func power(base, exponent float64) float64 {
	size := fmath.Pow(math.Abs(base), exponent)
	switch odd := math.Abs(math.Mod(exponent, 2)); {
	case base >= 0 || odd == 0:
		return size
	case odd == 1:
		return -size
	}
	return math.NaN()
}
