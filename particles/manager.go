package particles

import (
	"fmt"
	"slices"
)

// A Handle names a system in a Manager. It is never reused, so it is safe to
// keep after its system has gone. The zero Handle names nothing.
type Handle struct{ serial uint64 }

// A Manager runs systems on one clock. The zero value is empty, at time 0.
type Manager struct {
	now     Time
	serial  uint64
	entries []managed // in the order of their handles
}

type managed struct {
	handle Handle
	system System
	start  Time
}

// Add adds a system whose clock starts now. It first advances at the next Update.
func (m *Manager) Add(s System) Handle {
	m.serial++
	m.entries = append(m.entries, managed{Handle{m.serial}, s, m.now})
	return Handle{m.serial}
}

// System returns the system with this handle, or nil if it has gone.
func (m *Manager) System(h Handle) System {
	i, found := slices.BinarySearchFunc(m.entries, h, func(e managed, h Handle) int {
		return int(int64(e.handle.serial - h.serial))
	})
	if !found {
		return nil
	}
	return m.entries[i].system
}

// Exists reports whether the system with this handle is still running.
func (m *Manager) Exists(h Handle) bool { return m.System(h) != nil }

// Remove removes the system with this handle, if it is still there.
func (m *Manager) Remove(h Handle) {
	m.entries = slices.DeleteFunc(m.entries, func(e managed) bool { return e.handle == h })
}

// RemoveKind removes every system of a kind.
func (m *Manager) RemoveKind(kind string) {
	m.entries = slices.DeleteFunc(m.entries, func(e managed) bool { return e.system.Kind() == kind })
}

// Clear removes every system. The clock runs on.
func (m *Manager) Clear() { m.entries = nil }

// Update advances every system to a time on the manager's clock, and drops those that have finished.
func (m *Manager) Update(to Time) error {
	if to < m.now {
		return errBackwards(m.now, to)
	}
	m.now = to
	for _, e := range m.entries {
		if err := e.system.Advance(to - e.start); err != nil {
			return err
		}
	}
	m.entries = slices.DeleteFunc(m.entries, func(e managed) bool { return e.system.Finished() })
	return nil
}

// Systems returns the running systems, in the order in which they were added.
func (m *Manager) Systems() []System {
	systems := make([]System, len(m.entries))
	for i, e := range m.entries {
		systems[i] = e.system
	}
	return systems
}

// Alive returns the number of live particles in all systems.
func (m *Manager) Alive() int {
	n := 0
	for _, e := range m.entries {
		n += e.system.Alive()
	}
	return n
}

func errBackwards(from, to Time) error {
	return fmt.Errorf("particles: time cannot go back from %g s to %g s", from.Seconds(), to.Seconds())
}
