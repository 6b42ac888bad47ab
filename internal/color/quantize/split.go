package quantize

// A cluster is samples, with the sums of their coordinates and of the squares of those.
type cluster struct {
	samples       []Color
	sums, squares [3]int64
	axis          int   // of the greatest spread
	spread        int64 // the sum of squared errors along it
}

func measure(samples []Color) cluster {
	var l, a, b, ll, aa, bb int64
	for _, s := range samples {
		x, y, z := int64(s.L), int64(s.A), int64(s.B)
		l, a, b, ll, aa, bb = l+x, a+y, b+z, ll+x*x, aa+y*y, bb+z*z
	}
	return cluster{samples: samples, sums: [3]int64{l, a, b}, squares: [3]int64{ll, aa, bb}}
}

func (c *cluster) findAxis() {
	c.spread = 0
	for axis, sum := range c.sums {
		if spread := c.squares[axis] - sum*sum/int64(len(c.samples)); spread > c.spread {
			c.axis, c.spread = axis, spread
		}
	}
}

// cut parts the cluster at its mean, and returns the lower part.
func (c *cluster) cut() cluster {
	var pick [3]int64
	pick[c.axis] = int64(len(c.samples))
	samples, sum, low := c.samples, c.sums[c.axis], 0
	for i, s := range samples {
		samples[i], samples[low] = samples[low], s
		if int64(s.L)*pick[0]+int64(s.A)*pick[1]+int64(s.B)*pick[2] < sum {
			low++
		}
	}
	lower := measure(samples[:low])
	c.samples = samples[low:]
	for axis := range c.sums {
		c.sums[axis] -= lower.sums[axis]
		c.squares[axis] -= lower.squares[axis]
	}
	c.findAxis()
	lower.findAxis()
	return lower
}

// split cuts the cluster of greatest spread in two, again and again. It takes up to MaxSamples.
func split(samples []Color, most int, worth int64) []cluster {
	if len(samples) == 0 || most <= 0 {
		return nil
	}
	clusters := append(make([]cluster, 0, most), measure(samples))
	clusters[0].findAxis()
	for len(clusters) < most {
		widest, spread := -1, worth
		for i := range clusters {
			if clusters[i].spread > spread {
				widest, spread = i, clusters[i].spread
			}
		}
		if widest < 0 {
			break
		}
		clusters = append(clusters, clusters[widest].cut())
	}
	return clusters
}

// MaxSamples is the most that Fit takes: the square of a sum of their lightnesses must fit 63 bits.
const MaxSamples = 1 << 18
