package fmath

// A Key stands for a stream of random numbers. Keys are derived from other
// keys by hashing, so a draw depends on what it is for and on nothing else.
type Key uint64

// With derives the key of part n of k. The mixing is SplitMix64's.
func (k Key) With(n uint64) Key {
	h := uint64(k) + (n+1)*0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return Key(h ^ h>>31)
}

// WithText derives the key of the part of k with this name.
func (k Key) WithText(name string) Key {
	k = k.With(uint64(len(name)))
	for i := range len(name) {
		k = k.With(uint64(name[i]))
	}
	return k
}

// Unit returns k as a number that is uniform in [0, 1).
func (k Key) Unit() float64 { return float64(float64(int64(k>>11)) * (1.0 / (1 << 53))) }

// Signed returns k as a number that is uniform in [-1, 1).
func (k Key) Signed() float64 { return float64(float64(int64(k>>11))*(1.0/(1<<52))) - 1 }

// Index returns k as a whole number that is uniform in [0, n).
func (k Key) Index(n int) int { return int(uint64(k>>32) * uint64(n) >> 32) }
