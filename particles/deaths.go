package particles

// deaths is a binary heap of times, earliest first. container/heap would allocate for each particle.
type deaths []Time

func (d *deaths) add(t Time) {
	h := append(*d, t)
	for i := len(h) - 1; i > 0 && h[i] < h[(i-1)/2]; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
	*d = h
}

func (d *deaths) dropFirst() {
	h := *d
	h[0] = h[len(h)-1]
	h = h[:len(h)-1]
	for i, child := 0, 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1] < h[child] {
			child++
		}
		if h[i] <= h[child] {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	*d = h
}
