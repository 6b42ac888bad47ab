package pack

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
		most, powerOfTwo := image.Pt(1+r.IntN(200), 1+r.IntN(200)), round%2 == 0
		if powerOfTwo {
			most = image.Pt(PowerOfTwoFrom(most.X), PowerOfTwoFrom(most.Y))
		}
		boxes := randomBoxes(r, 1+r.IntN(40), image.Pt(1+r.IntN(most.X), 1+r.IntN(most.Y)))
		places, pages := Boxes(boxes, most, powerOfTwo)
		for _, page := range pages {
			if page.X > most.X || page.Y > most.Y || (powerOfTwo && bits.OnesCount(uint(page.X))+bits.OnesCount(uint(page.Y)) != 2) {
				t.Fatalf("round %d: a page of %v within %v", round, page, most)
			}
		}
		rect := func(i int) image.Rectangle { return image.Rectangle{Max: boxes[i]}.Add(places[i].At) }
		for i, p := range places {
			if !rect(i).In(image.Rectangle{Max: pages[p.Page]}) {
				t.Fatalf("round %d: %v is outside its page of %v", round, rect(i), pages[p.Page])
			}
			for j, other := range places[:i] {
				if p.Page == other.Page && rect(i).Overlaps(rect(j)) {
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
		if _, pages := Boxes(boxes, image.Pt(test.most, test.most), test.powerOfTwo); fmt.Sprint(pages) != test.want {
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
				_, pages = Boxes(boxes, image.Pt(4096, 4096), false)
			}
			total := func(sizes []image.Point) (sum float64) {
				for _, s := range sizes {
					sum += float64(Area(s))
				}
				return sum
			}
			b.ReportMetric(100*total(boxes)/total(pages), "%filled")
		})
	}
}
