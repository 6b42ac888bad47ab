package termplay

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"strings"
)

// readInput sends each key, and each reply of the terminal, whole. It closes the channel when the input ends.
func readInput(in io.Reader, out chan<- string, done <-chan struct{}) {
	defer close(out)
	r := bufio.NewReader(in)
	for {
		token, err := readToken(r)
		if err != nil {
			return
		}
		select {
		case out <- token:
		case <-done:
			return
		}
	}
}

const (
	escape = "\x1b"
	// longestToken ends a sequence that is not one, such as Alt with P, before it swallows many keys.
	longestToken = 256
)

// readToken reads one byte, or one escape sequence. Escape alone is not a key here: over a slow
// connection it cannot be told from the start of an arrow.
func readToken(r *bufio.Reader) (string, error) {
	var token []byte
	for {
		b, err := r.ReadByte()
		if err != nil {
			return "", err
		}
		if b == ctrlC[0] {
			return ctrlC, nil
		}
		token = append(token, b)
		if token[0] != escape[0] || len(token) == longestToken {
			return string(token), nil
		}
		if len(token) == 1 {
			continue
		}
		switch token[1] {
		case '[', 'O':
			if len(token) > 2 && b >= '@' {
				return string(token), nil
			}
		case '_', 'P':
			if strings.HasSuffix(string(token), stringEnd) {
				return string(token), nil
			}
		default: // Escape, and then another key
			return "", r.UnreadByte()
		}
	}
}

const (
	ctrlC     = "\x03"
	stringEnd = escape + `\`

	// The terminal answers in order, and all answer the last question, so its answer means that no other will come.
	askKitty      = escape + "_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA" + stringEnd
	askName       = escape + "[>q"
	askCellSize   = escape + "[16t"
	askAttributes = escape + "[c"
)

// questions returns what to ask the terminal about itself. Asking works over SSH, where little of the environment arrives.
func questions(g protocol, getenv func(string) string) string {
	if g != undecided || multiplexed(getenv) { // tmux would take kitty's question for a title
		return askCellSize + askAttributes
	}
	return askKitty + askName + askCellSize + askAttributes
}

func multiplexed(getenv func(string) string) bool {
	name := getenv("TERM")
	return getenv("TMUX") != "" || strings.HasPrefix(name, "screen") || strings.HasPrefix(name, "tmux")
}

// abilities are what a terminal has said of itself.
type abilities struct {
	kitty, iTerm2 bool
	cell          image.Point // pixels; 0 if not known
	complete      bool
}

// hear takes in a token, and reports whether it was an answer.
func (a *abilities) hear(token string) bool {
	switch {
	case strings.HasPrefix(token, escape+"_Gi=31;"):
		a.kitty = strings.Contains(token, ";OK")
	case strings.HasPrefix(token, escape+"P>|"):
		a.iTerm2 = speaksITerm2(token)
	case strings.HasPrefix(token, escape+"[6;") && strings.HasSuffix(token, "t"):
		var cell image.Point
		if _, err := fmt.Sscanf(token[1:], "[6;%d;%dt", &cell.Y, &cell.X); err == nil && cell.In(image.Rect(1, 1, 1000, 1000)) {
			a.cell = cell
		}
	case strings.HasPrefix(token, escape+"[?") && strings.HasSuffix(token, "c"):
		a.complete = true
	default:
		return false
	}
	return true
}

func speaksITerm2(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "iterm") || strings.Contains(name, "wezterm") || strings.Contains(name, "mintty")
}

// best returns the way to draw. A terminal that has both protocols made its name with iTerm2's.
func (a *abilities) best(getenv func(string) string) protocol {
	switch {
	case multiplexed(getenv):
		return byBlocks
	case a.iTerm2:
		return byITerm2
	case a.kitty:
		return byKitty
	case speaksITerm2(getenv("TERM_PROGRAM") + getenv("LC_TERMINAL")):
		return byITerm2
	}
	return byBlocks
}
