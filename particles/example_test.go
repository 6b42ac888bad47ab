package particles_test

import (
	"fmt"
	"log"

	"github.com/fxbake/fxbake/particles"
)

func Example() {
	config := particles.DefaultEmitterConfig()
	config.Rate = 2
	config.Life = particles.Const(5)
	config.Forces.Gravity = particles.Vec3{Y: -10}

	emitter, err := particles.NewEmitter(config, particles.Playback{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	emitter.SendTo(particles.Vec3{X: 100}, particles.Second)

	var manager particles.Manager
	manager.Add(emitter)
	if err := manager.Update(particles.Second); err != nil {
		log.Fatal(err)
	}
	batch := emitter.Batches()[0]
	fmt.Println(batch.X, batch.Y)
	// Output: [0 50 100] [-5 -1.25 0]
}
