package particles

import (
	"fmt"
	"slices"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/limit"
)

// step is the interval of stepped motion, whatever the output's frame rate.
const step = Second / 120

// spanLength is the number of particles that is worth a thread.
const spanLength = 8192

// A pool holds the particles of one emitter config at one scale, in birth order.
type pool struct {
	config   *EmitterConfig
	scale    float64
	key      fmath.Key
	schedule *schedule
	lastDue  Time // the schedule's last birth
	links    []link
	noise    *noiseField
	riders   *riders // nil outside gas
	threads  int
	most     int // live particles
	stepped  bool
	unseen   bool // births and deaths are only being counted; see shortcut

	span        Time // of the curves over time
	spanRepeats bool
	sweep       int          // the births in a sweep of the shape
	timed       [2][]float32 // memory for the curves over time: of particles, and of trails

	particleColumns
	births    float64 // so far; the next particle's ID
	nextDeath Time    // no particle dies before this
	alive     deaths  // only where there is a cap
	grid      Time    // the step that stepped particles have reached

	bases   []base   // the running instances of this emitter
	pending []launch // births that are due in the window being emitted
	trails  trailSet
	shown   shownColumns
	rows    []int32
}

// particleColumns is the state of particles. Stepped ones hold their motion at
// the grid or their birth, whichever is later; the others hold that at birth.
type particleColumns struct {
	id           []uint32
	random       []uint64
	birth, death []Time
	rootBirth    []Time   // only in sub-emitters
	strand       []uint64 // only if the config asks

	position, velocity vectorColumn
	origin             vectorColumn // only for centred forces
	travelled          []float32    // only where a sub-emitter emits by distance

	width, height, rotation, spin []float32
	r, g, b, a, intensity         []float32
}

type vectorColumn struct{ x, y, z []float32 }

func (c *vectorColumn) at(i int) Vec3 { return Vec3{float64(c.x[i]), float64(c.y[i]), float64(c.z[i])} }

func (c *vectorColumn) set(i int, v Vec3) {
	c.x[i], c.y[i], c.z[i] = float32(v.X), float32(v.Y), float32(v.Z)
}

func (p *pool) len() int { return len(p.id) }

// floatColumns returns the float columns that this pool uses.
func (p *pool) floatColumns(into []*[]float32) []*[]float32 {
	into = append(into,
		&p.position.x, &p.position.y, &p.position.z, &p.velocity.x, &p.velocity.y, &p.velocity.z,
		&p.width, &p.height, &p.rotation, &p.spin, &p.r, &p.g, &p.b, &p.a, &p.intensity)
	into = p.riders.floatColumns(into)
	if p.config.Forces.centered() {
		into = append(into, &p.origin.x, &p.origin.y, &p.origin.z)
	}
	for _, l := range p.links {
		if l.On == OnUpdate && l.Emitter.RateOverDistance > 0 {
			return append(into, &p.travelled)
		}
	}
	return into
}

// dropDead frees the slots of particles that died before a time, keeping the others in order.
func (p *pool) dropDead(before Time) {
	if p.nextDeath >= before {
		return
	}
	p.rows, p.nextDeath = p.rows[:0], Forever
	for i, death := range p.death {
		if death >= before {
			p.rows = append(p.rows, int32(i))
			p.nextDeath = min(p.nextDeath, death)
		}
	}
	var room [32]*[]float32
	for _, column := range p.floatColumns(room[:0]) {
		*column = gather(*column, *column, p.rows)
	}
	p.id = gather(p.id, p.id, p.rows)
	p.random = gather(p.random, p.random, p.rows)
	p.birth = gather(p.birth, p.birth, p.rows)
	p.death = gather(p.death, p.death, p.rows)
	p.strand = gather(p.strand, p.strand, p.rows)
	p.rootBirth = gather(p.rootBirth, p.rootBirth, p.rows)
}

// root returns when the root of particle i was born.
func (p *pool) root(i int) Time {
	if p.rootBirth == nil {
		return p.birth[i]
	}
	return p.rootBirth[i]
}

// hasRoom reports whether the cap allows a birth at this time. Times must ascend.
func (p *pool) hasRoom(at Time) bool {
	for len(p.alive) > 0 && p.alive[0] <= at {
		p.alive.dropFirst()
	}
	return len(p.alive) < p.config.MaxParticles
}

// recountAlive rebuilds the cap's heap after particles died early.
func (p *pool) recountAlive() {
	if p.config.MaxParticles > 0 {
		p.alive = p.alive[:0]
		for _, death := range p.death {
			p.alive.add(death)
		}
	}
}

// largePool is the number of particles from which a pool grows straight to its steady size.
const largePool = 1 << 16

// fit gives a column the pool's length, and its capacity.
func (p *pool) fit(column []float32) []float32 {
	if p.len() > cap(column) {
		column = append(make([]float32, 0, cap(p.id)), column...)
	}
	return column[:p.len()]
}

// rowBytes is the memory of a particle's state and its batch, with all the columns that change over life.
const rowBytes = 176

// reserve makes room for n more rows. The float columns follow, when they are next fitted.
func (p *pool) reserve(n int) error {
	if p.len()+n <= cap(p.id) {
		return nil
	}
	if p.riders != nil {
		n = max(n, p.len()) // gas comes in many bursts, and small steps would leave much garbage
	}
	more := max(p.len()+n-cap(p.id), cap(p.id)/4)
	if err := limit.Reserve("its live particles", rowBytes*int64(more)); err != nil {
		return p.named(err)
	}
	p.id, p.random = slices.Grow(p.id, n), slices.Grow(p.random, n)
	p.birth, p.death = slices.Grow(p.birth, n), slices.Grow(p.death, n)
	return nil
}

func (p *pool) exceeded(what string, need, most float64) error {
	return p.named(limit.Exceeded(what, need, most))
}

// named puts the emitter's name before an error, which may be nil.
func (p *pool) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("emitter %q: %w", p.config.Name, err)
}
