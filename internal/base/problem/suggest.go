package problem

import (
	"fmt"
	"strings"
)

// Nearest returns the choice that a word is most likely a slip for, or "" if none is close.
func Nearest(word string, choices []string) string {
	const longestWord = 200
	plain := strings.NewReplacer("-", "", "_", "", " ", "")
	word = plain.Replace(strings.ToLower(word))
	if len(word) >= longestWord {
		return ""
	}
	best, fewest := "", min((len(word)+1)/3, 3)
	for _, choice := range choices {
		other := plain.Replace(strings.ToLower(choice))
		if max(len(word)-len(other), len(other)-len(word)) > fewest {
			continue
		}
		// Between equals the longer wins, as letters are dropped more often than mistyped.
		if n := edits(word, other); n < fewest || (n == fewest && len(choice) > len(best)) {
			best, fewest = choice, n
		}
	}
	return best
}

// DidYouMean returns a clause to end a message with, which offers one word.
func DidYouMean(word string) string { return fmt.Sprintf("; did you mean %q?", word) }

// Suggest returns a clause to end a message with: the nearest choice, or else all of them if they are few.
func Suggest(word string, choices []string) string {
	if near := Nearest(word, choices); near != "" {
		return DidYouMean(near)
	}
	if len(choices) == 0 || len(choices) > 24 {
		return ""
	}
	return "; the choices are " + strings.Join(choices, ", ")
}

// edits counts the insertions, deletions, replacements and swaps of neighbours between two words.
func edits(a, b string) int {
	table := make([][]int, len(a)+1)
	for i := range table {
		table[i] = make([]int, len(b)+1)
		for j := range table[i] {
			if i == 0 || j == 0 {
				table[i][j] = i + j
				continue
			}
			replace := table[i-1][j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			table[i][j] = min(replace, table[i-1][j]+1, table[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				table[i][j] = min(table[i][j], table[i-2][j-2]+1)
			}
		}
	}
	return table[len(a)][len(b)]
}
