//go:build !(amd64 || arm64) || noasm

package lanes

func vector(int, []float32, []float32, []float32, float32, float32) int { return 0 }

func combineVector([]float32, []float32, []float32, int) bool { return false }
