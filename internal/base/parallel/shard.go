package parallel

// A Shard is one of several runs that share some work. The zero value is the whole.
type Shard struct{ Index, Count int } // Index counts from 1

// Has reports whether item i, counted from 0, is this shard's. Taking turns spreads costly neighbours evenly.
func (s Shard) Has(i int) bool { return s.Count == 0 || i%s.Count == s.Index-1 }
