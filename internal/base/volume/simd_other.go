//go:build !amd64 || noasm

package volume

func storeVector([][4]int16, *[4][]float32, float32) int { return 0 }

func sampleVector(*[4]Row, *[3]Row, int, *reading) bool { return false }
