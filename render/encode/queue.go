package encode

import "github.com/fxbake/fxbake/internal/base/parallel"

// queueBytes bounds the memory of the frames that an animation works on at once.
const queueBytes = 256 << 20

// A queue runs jobs side by side and hands them back in order. No goroutine
// outlives its job, so an animation that is dropped without Close leaks nothing.
type queue[J any] struct {
	depth   int
	running []queued[J]
	spare   []*J
	deliver func(*J) error // runs on the caller's goroutine
}

type queued[J any] struct {
	job  *J
	done chan struct{}
}

// queueDepth returns how many jobs of some bytes a pixel may run at once.
func queueDepth(threads, pixels, bytesPerPixel int) int {
	if threads = parallel.Threads(threads); threads == 1 {
		return 1
	}
	return max(1, min(2*threads, queueBytes/bytesPerPixel/pixels))
}

// next waits for room, and returns a job to fill in. It may have been used before, so that its buffers are reused.
func (q *queue[J]) next() (*J, error) {
	if err := q.drain(q.depth - 1); err != nil {
		return nil, err
	}
	if len(q.spare) == 0 {
		return new(J), nil
	}
	job := q.spare[len(q.spare)-1]
	q.spare = q.spare[:len(q.spare)-1]
	return job, nil
}

func (q *queue[J]) start(job *J, work func(*J)) {
	done := make(chan struct{})
	q.running = append(q.running, queued[J]{job, done})
	go func() {
		defer close(done)
		work(job)
	}()
}

// drain delivers jobs until only some are left.
func (q *queue[J]) drain(left int) error {
	for len(q.running) > left {
		oldest := q.running[0]
		<-oldest.done
		q.running, q.spare = q.running[1:], append(q.spare, oldest.job)
		if err := q.deliver(oldest.job); err != nil {
			return err
		}
	}
	return nil
}
