package promises

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/fxbake/fxbake/"

// addGoNames adds what the public packages export, with types and values.
func addGoNames(t *testing.T, to names) {
	t.Helper()
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}",
		module+"particles/...", module+"presets/...", module+"render/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		if strings.Contains(path, "/internal/") {
			continue
		}
		open := func(string) (io.ReadCloser, error) { return os.Open(file) }
		compiled, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range compiled.Scope().Names() {
			if object := compiled.Scope().Lookup(name); object.Exported() {
				addObject(to, "go "+strings.TrimPrefix(path, module)+"."+name, object)
			}
		}
	}
}

func addObject(to names, name string, object types.Object) {
	switch object := object.(type) {
	case *types.TypeName:
		addType(to, name, object.Type())
	case *types.Const:
		if object.Name() == "Revision" { // it is meant to rise
			to.add("%s", name)
		} else {
			to.add("%s %s = %s", name, typeText(object.Type()), object.Val().ExactString())
		}
	default:
		to.add("%s %s", name, typeText(object.Type()))
	}
}

// addType gives each field and method a name of its own. An interface is one name, as a further method would break its users.
func addType(to names, name string, t types.Type) {
	fields, isStruct := t.Underlying().(*types.Struct)
	switch {
	case !isStruct:
		to.add("%s %s", name, typeText(t.Underlying()))
	case types.Comparable(t):
		to.add("%s comparable", name)
		fallthrough
	default:
		to.add("%s struct", name)
		for field := range fields.Fields() {
			if field.Exported() {
				to.add("%s.%s %s", name, field.Name(), typeText(field.Type()))
			}
		}
	}
	ofValues := types.NewMethodSet(t)
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if !method.Obj().Exported() {
			continue
		}
		to.add("%s.%s %s", name, method.Obj().Name(), typeText(method.Type()))
		if ofValues.Lookup(nil, method.Obj().Name()) != nil {
			to.add("%s.%s on a value", name, method.Obj().Name())
		}
	}
}

// typeText leaves out the names of parameters, which are free to change.
func typeText(t types.Type) string {
	var parts []string
	switch t := t.(type) {
	case *types.Signature:
		if t.Variadic() {
			return "func(" + typeText(t.Params()) + "...) (" + typeText(t.Results()) + ")"
		}
		return "func(" + typeText(t.Params()) + ") (" + typeText(t.Results()) + ")"
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, typeText(v.Type()))
		}
		return strings.Join(parts, ", ")
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Name()+" "+typeText(method.Type()))
		}
		return "interface{" + strings.Join(parts, "; ") + "}"
	}
	return types.TypeString(t, (*types.Package).Name)
}
