package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// Predicates of VCMPPD. Both are false for NaN.
const (
	greaterOrEqual = U8(0x1d)
	greater        = U8(0x1e)
)

var constants = map[uint64]Mem{}

// bitsConstant returns a vector in memory with the given bits in every lane.
func bitsConstant(bits uint64) Mem {
	if _, ok := constants[bits]; !ok {
		constants[bits] = GLOBL(fmt.Sprintf("x%016x", bits), RODATA|NOPTR)
		for lane := range lanes {
			DATA(lane*valueBytes, U64(bits))
		}
	}
	return constants[bits]
}

func constant(x float64) Mem { return bitsConstant(math.Float64bits(x)) }

// apply emits an instruction with a new register as its destination.
func apply(instruction func(...Op), operands ...Op) VecVirtual {
	v := YMM()
	instruction(append(operands, v)...)
	return v
}

func load(from Op) VecVirtual { return apply(VMOVUPD, from) }

func broadcast(from Op) VecVirtual { return apply(VBROADCASTSD, from) }

func zeros(n int) []VecVirtual {
	vs := make([]VecVirtual, n)
	for i := range vs {
		vs[i] = YMM()
		VXORPD(vs[i], vs[i], vs[i])
	}
	return vs
}

// reduce combines the lanes of v and leaves the result in each of them.
func reduce(combine func(...Op), v VecVirtual) VecVirtual {
	pairs := apply(combine, v, apply(VPERMILPD, U8(0b0101), v))
	return apply(combine, pairs, apply(VPERMPD, U8(0b01001110), pairs))
}

// exp returns e^x for x ≤ 0, as 2^k · e^r with |r| ≤ ln(2)/2, where the Taylor
// series to degree 13 is exact to rounding. Under -708, and for NaN, it is 0.
func exp(x VecVirtual) VecVirtual {
	const (
		rounder = 1<<52 + 1<<51 // adding it leaves the nearest integer in the low bits
		ln2High = 0x1.62e43p-1
		ln2Low  = math.Ln2 - ln2High
	)
	inRange := apply(VCMPPD, greaterOrEqual, constant(-708), x)
	VANDPD(inRange, x, x)
	rounded := load(constant(rounder))
	VFMADD231PD(constant(math.Log2E), x, rounded)
	k := apply(VSUBPD, constant(rounder), rounded)
	VFNMADD231PD(constant(ln2High), k, x)
	VFNMADD231PD(constant(ln2Low), k, x)

	// Odd and even terms are summed apart, which halves the chain of latencies.
	coefficient := func(degree int) Mem { return constant(1 / math.Gamma(float64(degree+1))) }
	square, odd, even := apply(VMULPD, x, x), load(coefficient(13)), load(coefficient(12))
	for degree := 10; degree >= 0; degree -= 2 {
		VFMADD213PD(coefficient(degree+1), square, odd)
		VFMADD213PD(coefficient(degree), square, even)
	}
	VFMADD231PD(x, odd, even)
	return apply(VANDPD, inRange, apply(VPADDQ, apply(VPSLLQ, U8(52), rounded), even))
}
