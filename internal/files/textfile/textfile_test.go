package textfile

import "testing"

func TestDecode(t *testing.T) {
	for saved, want := range map[string]string{
		"":                       "",
		"é\r\nb\rc":              "é\nb\nc",
		"\ufeffé":                "é",
		"\xff\xfe\xe9\x00\r\x00": "é\n",
		"\xfe\xff\x00\xe9":       "é",
		"火 # caf\xe9 火":          "火 # caf\ufffd 火",
		"\ufeff火 # caf\xe9 火":    "火 # caf\ufffd 火",
		"\xff\xfea\x00b":         "a\ufffd",
	} {
		if got := Decode([]byte(saved)); got != want {
			t.Errorf("%q reads as %q, want %q", saved, got, want)
		}
	}
}
