//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var (
	vectorized  = cpu.X86.HasAVX2 && cpu.X86.HasFMA
	wideVectors = cpu.X86.HasAVX512F && cpu.X86.HasAVX512VL
)
