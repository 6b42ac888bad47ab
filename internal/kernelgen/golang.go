package main

import (
	"fmt"
	"math"
	"strings"
)

// goForms are the operations in Go, for one lane. A cast keeps each product from being fused with a sum.
var goForms = map[op]string{
	opAdd: "(%s + %s)", opSub: "(%s - %s)", opMul: "float32(%s * %s)", opDiv: "float32(%s / %s)",
	opMin: "fmath.Smaller(%s, %s)", opMax: "fmath.Larger(%s, %s)", opAbs: "fmath.Abs(%s)", opSqrt: "fmath.Sqrt(%s)",
	opFloor: "float32(math.Floor(float64(%s)))", opAnd: "(%s && %s)", opAbove: "(%s > %s)", opPick: "pick(%s, %s, %s)",
	opToFloat: "float32(%s)", opToInt: "int32(%s)", opBits: "int32(math.Float32bits(%s))",
	opWeights: "uint32(%s), uint32(%s)", opFilter: "filter(uint32(%s), %s)",
}

var goIntegerForms = map[op]string{opMul: "(%s * %s)", opMin: "min(%s, %s)", opMax: "max(%s, %s)", opAnd: "(%s & %s)"}

func goTwins() string {
	var out, table listing
	out.line(header + "package raster\n\nimport (\n\"math\"\n\n\"github.com/fxbake/fxbake/internal/base/fmath\"\n)\n")
	out.line("// These compile only while the generator has the package's constants.\nvar (")
	for _, c := range sharedConstants {
		out.line("_ = [1]int{}[%s-%v]", c.name, c.value)
	}
	out.line(")\n\n// The stages.\nconst (")
	for i, s := range stages {
		constant := stageConstants([]string{s.name})
		out.line("%s%s // %s", constant, map[bool]string{true: " stage = iota"}[i == 0], s.job)
		table.line("%s: %sGo,", constant, s.name)
	}
	out.line(")\n\nvar goKernels = [...]kernel{\n%s}", &table)
	for _, s := range stages {
		goTwin(&out, s.name)
	}
	return formatted(out.Bytes())
}

func goTwin(out *listing, name string) {
	r := newRoutine(name, "", 0)
	r.shadeBlock(name)
	uses, stored := map[*value]int{}, map[*value]bool{}
	for _, v := range r.steps() {
		for _, arg := range v.args {
			uses[arg]++
			stored[arg] = stored[arg] || v.op == opStore
		}
	}
	out.line("\nfunc %sGo(fragments []fragment, s *settings) {\nfor n := range fragments {\nf := &fragments[n]", name)
	const longestInline = 40
	var lanes listing
	text := map[*value]string{}
	for n, v := range r.steps() {
		if v.kind == scalar {
			goPointer(out, v)
			continue
		}
		if v.op == opStore {
			lanes.line("%s[i] = %s", v.at, text[v.args[0]])
			continue
		}
		text[v] = goExpression(v, text)
		short := uses[v] == 1 && !stored[v] && len(text[v]) <= longestInline
		if v.op == opConstant || v.op == opWeights || short {
			continue
		}
		into := &lanes
		if v.op == opUniform {
			into = out
		}
		into.line("v%d := %s", n, unbracketed(text[v]))
		text[v] = fmt.Sprint("v", n)
	}
	out.line("for i := range 8 {\n%s}\n}\n}", &lanes)
}

func goPointer(out *listing, v *value) {
	switch {
	case v.op == opElement:
		out.line("%s := &%s[%s]", v.name, v.at, v.args[0].at)
	case v.op == opLoad && v.name != "":
		out.line("%s := %s", v.name, v.at)
	}
}

// unbracketed drops the brackets that goForms put round a whole expression.
func unbracketed(text string) string {
	if strings.HasPrefix(text, "(") {
		return text[1 : len(text)-1]
	}
	return text
}

func goExpression(v *value, text map[*value]string) string {
	var args []any
	for _, arg := range v.args {
		args = append(args, text[arg])
	}
	switch {
	case v.op == opConstant && v.kind == float:
		return fmt.Sprint(math.Float32frombits(v.bits))
	case v.op == opConstant:
		return fmt.Sprint(int32(v.bits))
	case v.op == opColumn:
		return "int32(i&3)"
	case v.op == opRow:
		return "int32(i>>2)"
	case v.op == opUniform && v.kind == integer:
		return fmt.Sprintf("int32(%s)", v.at)
	case v.op == opUniform:
		return v.at.String()
	case v.op == opLanes:
		return v.at.String() + "[i]"
	case v.op == opGather4 && v.kind == integer:
		return fmt.Sprintf("[4]uint32(%s[4*int(%s):])", v.at, args[0])
	case v.op == opLookUp || v.op == opGather || v.op == opGather4:
		return fmt.Sprintf("%s[%s]", v.at, args[0])
	case v.op == opPart && v.kind == integer:
		return fmt.Sprintf("%s[%d]", args[0], v.bits)
	case v.op == opPart:
		return fmt.Sprintf("%s.%c", args[0], "RGBA"[v.bits])
	case v.op == opShift:
		return fmt.Sprintf("int32(uint32(%s) >> %d)", args[0], v.bits)
	case v.kind == integer && goIntegerForms[v.op] != "":
		return fmt.Sprintf(goIntegerForms[v.op], args...)
	}
	return fmt.Sprintf(goForms[v.op], args...)
}
