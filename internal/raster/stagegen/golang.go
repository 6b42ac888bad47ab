package main

import (
	"fmt"
	"go/format"
	"math"
	"slices"
	"strings"
)

// goForms are the operations in Go, for one lane. A cast keeps each product from being fused with a sum.
var goForms = map[op]string{
	opAdd: "(%s + %s)", opSub: "(%s - %s)", opMul: "float32(%s * %s)", opDiv: "float32(%s / %s)",
	opMin: "smaller(%s, %s)", opMax: "larger(%s, %s)", opAbs: "fmath.Abs(%s)", opSqrt: "fmath.Sqrt(%s)",
	opFloor: "float32(math.Floor(float64(%s)))", opAnd: "(%s && %s)", opAbove: "(%s > %s)", opPick: "pick(%s, %s, %s)",
	opToFloat: "float32(%s)", opToInt: "int32(%s)", opBits: "int32(math.Float32bits(%s))",
	opAcross: "uint32(%s)", opDown: "uint32(%s)", opFilter: "filter(uint32(%s), %s, %s)",
}

var goIntegerForms = map[op]string{opMul: "(%s * %s)", opMin: "min(%s, %s)", opMax: "max(%s, %s)", opAnd: "(%s & %s)"}

func goTwins(kernels []kernel) string {
	var out listing
	out.line(header + "package raster\n\nimport (\n\"math\"\n\n\"github.com/fxbake/fxbake/internal/base/fmath\"\n)\n")
	out.line("// These compile only while the description has the package's constants.\nvar (")
	out.line("_ = [1]int{}[fullSample-%d]\n_ = [1]int{}[RampSize-%d]\n_ = [1]int{}[before-%d]\n)\n", fullSample, rampSize, before)
	out.line("// The stages.\nconst (")
	for i, k := range kernels {
		out.line("%s%s // %s", stageConstant(k.name), map[bool]string{true: " stage = iota"}[i == 0], stageNamed(k.name).job)
	}
	out.line(")\n\nvar goKernels = [...]kernel{")
	for _, k := range kernels {
		out.line("%s: %sGo,", stageConstant(k.name), k.name)
	}
	out.line("}")
	for _, k := range kernels {
		goTwin(&out, k)
	}
	return formatted(out.String())
}

func stageConstant(name string) string { return "stage" + strings.ToUpper(name[:1]) + name[1:] }

func goTwin(out *listing, k kernel) {
	out.line("\nfunc %sGo(fragments []fragment, s *settings) {\nfor n := range fragments {\nf := &fragments[n]", k.name)
	for _, p := range k.pointers {
		if p.index != nil {
			out.line("%s := &%s[%s]", p.name, p.from, p.index)
		} else {
			out.line("%s := %s", p.name, p.from)
		}
	}
	const longestInline = 40
	var lanes listing
	text := map[*value]string{}
	for n, v := range k.values {
		text[v] = goExpression(v, text)
		stored := slices.ContainsFunc(k.stores, func(s store) bool { return s.value == v })
		if v.op == opConstant || (k.uses[v] == 1 && !stored && len(text[v]) <= longestInline) {
			continue
		}
		into := &lanes
		if v.op == opUniform {
			into = out
		}
		into.line("v%d := %s", n, unbracketed(text[v]))
		text[v] = fmt.Sprint("v", n)
	}
	out.line("for i := range 8 {")
	out.WriteString(lanes.String())
	for _, s := range k.stores {
		out.line("%s[i] = %s", s.to, text[s.value])
	}
	out.line("}\n}\n}")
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

// goDeclarations declares the assembly of an architecture, and lists it for the rasterizer.
func goDeclarations(architecture, suffix string, kernels []kernel) string {
	var out listing
	out.line(header+"//go:build %s && !noasm\n\npackage raster\n\nvar vectorKernels = []vectorKernel{", architecture)
	for _, k := range kernels {
		var constants []string
		for _, name := range k.stages {
			constants = append(constants, stageConstant(name))
		}
		out.line("{[]stage{%s}, %s},", strings.Join(constants, ", "), k.name+suffix)
	}
	out.line("}")
	for _, k := range kernels {
		out.line("\n//go:noescape\nfunc %s(fragments []fragment, s *settings)", k.name+suffix)
	}
	return formatted(out.String())
}

func formatted(source string) string {
	text, err := format.Source([]byte(source))
	if err != nil {
		panic(err)
	}
	return string(text)
}
