package report

import (
	"context"

	"github.com/fxbake/fxbake/render/compare"
)

// A long or large run is thinned out to about this much, so that a browser can hold it. Every frame is still measured.
const mostShown, mostShownPixels = 300, 40 << 20

// thin returns the steps that there is no room to show. Those that differ have first call on the room.
func thin(ctx context.Context, pair Runs, t compare.Tolerance) (hidden map[int]bool, err error) {
	size := pair.Size()
	room := min(max(mostShownPixels/(size.X*size.Y), 2), mostShown)
	var differing, alike []int
	for step, err := range compare.Steps(ctx, pair.Before, pair.After, t) {
		switch {
		case err != nil || step.Count <= room:
			return nil, err
		case step.Differs || step.Before == nil || step.After == nil:
			differing = append(differing, step.Index)
		default:
			alike = append(alike, step.Index)
		}
	}
	hidden = map[int]bool{}
	keepEvenly := func(steps []int, kept int) {
		for i, step := range steps {
			hidden[step] = i*kept%len(steps) >= kept
		}
	}
	forDiffering := min(len(differing), room-min(len(alike), room/5))
	keepEvenly(differing, forDiffering)
	keepEvenly(alike, room-forDiffering)
	delete(hidden, 0) // the page starts there
	return hidden, nil
}
