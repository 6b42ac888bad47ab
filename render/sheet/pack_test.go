package sheet

import (
	"fmt"
	"image"
	"math/bits"
	"math/rand/v2"
	"testing"
)

func randomBoxes(r *rand.Rand, count int, most image.Point) []image.Point {
	boxes := make([]image.Point, count)
	for i := range boxes {
		boxes[i] = image.Pt(1+r.IntN(most.X), 1+r.IntN(most.Y))
	}
	return boxes
}

func TestPackedBoxesLieApartOnTheirPages(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		o := Options{MaxPage: image.Pt(1+r.IntN(200), 1+r.IntN(200)), PowerOfTwo: round%2 == 0}
		most := o.pageLimit()
		boxes := randomBoxes(r, 1+r.IntN(40), image.Pt(1+r.IntN(most.X), 1+r.IntN(most.Y)))
		places, pages := pack(boxes, most, o.PowerOfTwo)
		for _, page := range pages {
			if !fits(page, o.MaxPage) || (o.PowerOfTwo && bits.OnesCount(uint(page.X))+bits.OnesCount(uint(page.Y)) != 2) {
				t.Fatalf("round %d: a page of %v with %+v", round, page, o)
			}
		}
		rect := func(i int) image.Rectangle { return image.Rectangle{Max: boxes[i]}.Add(places[i].at) }
		for i, p := range places {
			if !rect(i).In(image.Rectangle{Max: pages[p.page]}) {
				t.Fatalf("round %d: %v is outside its page of %v", round, rect(i), pages[p.page])
			}
			for j, other := range places[:i] {
				if p.page == other.page && rect(i).Overlaps(rect(j)) {
					t.Fatalf("round %d: %v overlaps %v", round, rect(i), rect(j))
				}
			}
		}
	}
}

func TestEqualBoxesLeaveNoGap(t *testing.T) {
	for _, test := range []struct {
		count      int
		most       int
		powerOfTwo bool
		want       string
	}{
		{1, 4096, false, "[(32,32)]"},
		{16, 4096, false, "[(128,128)]"},
		{16, 4096, true, "[(128,128)]"},
		{36, 128, false, "[(128,128) (128,128) (64,64)]"},
	} {
		boxes := make([]image.Point, test.count)
		for i := range boxes {
			boxes[i] = image.Pt(32, 32)
		}
		if _, pages := pack(boxes, image.Pt(test.most, test.most), test.powerOfTwo); fmt.Sprint(pages) != test.want {
			t.Errorf("%+v: got %v", test, pages)
		}
	}
}

func BenchmarkPack(b *testing.B) {
	for _, count := range []int{100, 1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			boxes := randomBoxes(rand.New(rand.NewPCG(1, 2)), count, image.Pt(128, 128))
			var pages []image.Point
			for b.Loop() {
				_, pages = pack(boxes, image.Pt(defaultMaxPage, defaultMaxPage), false)
			}
			total := func(sizes []image.Point) (sum float64) {
				for _, s := range sizes {
					sum += float64(area(s))
				}
				return sum
			}
			b.ReportMetric(100*total(boxes)/total(pages), "%filled")
		})
	}
}
