package particles

import (
	"github.com/fxbake/fxbake/internal/base/limit"
)

// batchList builds batches from those of other systems, reusing memory from one time to the next.
type batchList struct {
	batches []Batch
	copies  []Batch
	used    int
	rows    []int32
}

func (l *batchList) reset() { l.batches, l.used = l.batches[:0], 0 }

// add appends the rows of b that keep accepts. If own is set they are copied,
// and the returned batch may be changed. It returns nil if no row is kept.
func (l *batchList) add(b *Batch, own bool, keep func(row int) bool) (*Batch, error) {
	l.rows = l.rows[:0]
	for row := range b.Len() {
		if keep(row) {
			l.rows = append(l.rows, int32(row))
		}
	}
	if len(l.rows) == 0 {
		return nil, nil
	}
	if own || len(l.rows) < b.Len() {
		if l.used == len(l.copies) {
			l.copies = append(l.copies, Batch{})
		}
		if len(l.rows) > cap(l.copies[l.used].ID) {
			if err := limit.Reserve("the particles of loops and includes", batchRowBytes*int64(len(l.rows))); err != nil {
				return nil, err
			}
		}
		l.copies[l.used].copyRows(b, l.rows)
		b = &l.copies[l.used]
		l.used++
	}
	l.batches = append(l.batches, *b)
	return &l.batches[len(l.batches)-1], nil
}
