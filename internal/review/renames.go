package review

import (
	"cmp"
	"context"
	"slices"

	"github.com/fxbake/fxbake/internal/review/keys"
)

// mostRenameCandidates bounds the added pairs times the removed ones that are searched for renames.
const mostRenameCandidates = 250_000

// pairRenames gives an added pair the side of a removed one, if the two have more than half of their keys in common.
func (j *judge) pairRenames(ctx context.Context, pairs []pair) {
	var added, removed []*pair
	for i := range pairs {
		switch p := &pairs[i]; {
		case p.Err != nil:
		case p.Before == nil:
			added = append(added, p)
		case p.After == nil:
			removed = append(removed, p)
		}
	}
	if n := len(added) * len(removed); n == 0 || n > mostRenameCandidates {
		return
	}
	sets := map[*pair]map[keys.Key]bool{}
	for _, p := range slices.Concat(added, removed) {
		if ctx.Err() != nil {
			return
		}
		sets[p] = j.keySet(p)
	}
	type match struct {
		to, from *pair
		likeness float64
	}
	var matches []match
	for _, to := range added {
		for _, from := range removed {
			if share := likeness(sets[to], sets[from]); share > 0.5 {
				matches = append(matches, match{to, from, share})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, m := range matches {
		if m.to.RenamedFrom != "" || m.from.RenamedTo != "" {
			continue
		}
		m.to.RenamedFrom, m.from.RenamedTo = m.from.Name, m.to.Name
		m.to.Before, m.to.FromHistory = m.from.Before, true
		if m.to.Approve != "" {
			m.to.Approve += " && " + m.from.Approve
		}
	}
}

// keySet returns the keys of a pair's only side. A picture's one key is its hash, and what cannot be read has none.
func (j *judge) keySet(p *pair) map[keys.Key]bool {
	settings := p.Settings
	settings.Resources = j.Resources
	s, err := cmp.Or(p.Before, p.After).open(settings)
	if err != nil {
		return nil
	}
	var list []keys.Key
	if s.effect == nil && s.baseline == nil {
		list = keys.Of("", s.Path, s.data)
	} else {
		list = s.keys(p.Flags)
	}
	set := map[keys.Key]bool{}
	for _, k := range list {
		set[k] = true
	}
	return set
}

// likeness is the share of all the keys that are in both sets.
func likeness(a, b map[keys.Key]bool) float64 {
	both := 0
	for k := range a {
		if b[k] {
			both++
		}
	}
	return float64(both) / float64(max(len(a)+len(b)-both, 1))
}
