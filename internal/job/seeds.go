package job

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/limit"
)

func parseSeed(s *Spec, text string) error {
	seed, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return errors.New("expected a whole number of 0 or more; --seeds takes a range")
	}
	s.Seeds = []uint64{seed}
	return nil
}

func printSeed(s *Spec) []string {
	if len(s.Seeds) != 1 {
		return nil
	}
	return []string{strconv.FormatUint(s.Seeds[0], 10)}
}

// parseSeeds reads seeds and ranges of them, with commas between.
func parseSeeds(s *Spec, text string) error {
	if s.Seeds != nil {
		return errors.New("give either --seed or --seeds, once")
	}
	given := map[uint64]bool{}
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "..")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(strings.TrimSpace(from), 10, 64)
		last, errLast := strconv.ParseUint(strings.TrimSpace(to), 10, 64)
		if errFirst != nil || errLast != nil || last < first {
			return errors.New("expected a range of whole numbers, such as 1..8, or a list, such as 1,4,9")
		}
		if count := float64(len(s.Seeds)) + float64(last-first) + 1; count > limit.Seeds {
			return limit.Exceeded("seeds", count, limit.Seeds)
		}
		for i := range last - first + 1 {
			if given[first+i] {
				return fmt.Errorf("seed %d is given twice", first+i)
			}
			s.Seeds, given[first+i] = append(s.Seeds, first+i), true
		}
	}
	return nil
}

func printSeeds(s *Spec) []string {
	if len(s.Seeds) < 2 {
		return nil
	}
	var runs []string
	for from, i := 0, 1; i <= len(s.Seeds); i++ {
		if i < len(s.Seeds) && s.Seeds[i] > 0 && s.Seeds[i]-1 == s.Seeds[i-1] {
			continue
		}
		run := strconv.FormatUint(s.Seeds[from], 10)
		if i-from > 1 {
			run += ".." + strconv.FormatUint(s.Seeds[i-1], 10)
		}
		runs, from = append(runs, run), i
	}
	return []string{strings.Join(runs, ",")}
}
