package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A sweep is what the forms of Propagate share.
type sweep struct {
	message, filtered, likelihood, stride Register
	exponents, least                      VecVirtual
}

func newSweep(name string) sweep {
	function(name, "func(message, filtered, likelihood *float64, matrix []float64, width, steps, stride int) (exponent int, least float64)")
	return sweep{
		integer("message"), integer("filtered"), integer("likelihood"), byteCount("stride"),
		zeros(1)[0], load(constant(1)),
	}
}

// scale returns the power of two that brings sum into [1, 2). Unlike a division
// it takes two quick instructions, and scaling by it is exact.
func (s sweep) scale(sum VecVirtual) VecVirtual {
	const fractionBits, bias = 52, 1023
	VMINPD(sum, s.least, s.least)
	power := apply(VANDPD, bitsConstant(0x7ff<<fractionBits), sum)
	VPADDQ(apply(VPSRLQ, U8(fractionBits), power), s.exponents, s.exponents)
	VPSUBQ(bitsConstant(bias), s.exponents, s.exponents)
	return apply(VPSUBQ, power, load(bitsConstant(2*bias<<fractionBits)))
}

func (s sweep) run(step func()) {
	repeat(zero(), U8(1), integer("steps"), func() {
		step()
		advance(s.stride, s.message, s.filtered, s.likelihood)
	})
	exponent, least := GP64(), reduce(VMINPD, s.least)
	VMOVQ(s.exponents.AsX(), exponent)
	Store(exponent, Return("exponent"))
	VZEROUPPER()
	Store(least.AsX(), Return("least"))
	RET()
}

// eachMatrixRow emits a loop down the rows of the matrix, from offset, that
// hands body each row and the matching element of vector.
func eachMatrixRow(vector, offset, width Register, body func(element, row Mem)) {
	row, end := bounds("matrix")
	ADDQ(offset, row)
	element := clone(vector)
	repeat(row, width, end, func() {
		body(at(element), at(row))
		ADDQ(U8(valueBytes), element)
	})
}

func propagate() {
	s := newSweep("propagateAVX2")
	width := byteCount("width")
	s.run(func() {
		sum := zeros(1)[0]
		eachVector(width, func(offset Register) {
			v := apply(VMULPD, indexed(s.likelihood, offset), load(indexed(s.message, offset)))
			VMOVUPD(v, indexed(s.filtered, offset))
			VADDPD(v, sum, sum)
		})
		// Scaling comes after the product, so that the two are worked out side by side.
		scale, next := s.scale(reduce(VADDPD, sum)), sumOf(s.message, s.stride)
		eachTile(width, []int{8, 4, 2, 1}, func(offset Register, vectors int) {
			totals := zeros(vectors)
			eachMatrixRow(s.filtered, offset, width, func(element, row Mem) {
				weight := broadcast(element)
				for k, total := range totals {
					VFMADD231PD(row.Offset(k*vectorBytes), weight, total)
				}
			})
			for k, total := range totals {
				VMULPD(scale, total, total)
				VMOVUPD(total, indexed(next, offset).Offset(k*vectorBytes))
				VMINPD(total, s.least, s.least)
			}
		})
		eachVector(width, func(offset Register) {
			VMOVUPD(apply(VMULPD, indexed(s.filtered, offset), scale), indexed(s.filtered, offset))
		})
	})
}

// propagateNarrow serves a width of one or two vectors. Each step waits for the
// one before, so the message stays in registers, and sums are taken in two halves.
func propagateNarrow(name string, vectors int) {
	s := newSweep(name)
	matrix, message := base("matrix"), make([]VecVirtual, vectors)
	for k := range message {
		message[k] = load(at(s.message).Offset(k * vectorBytes))
	}
	s.run(func() {
		weights := make([]VecVirtual, vectors)
		for k := range weights {
			weights[k] = apply(VMULPD, at(s.likelihood).Offset(k*vectorBytes), message[k])
		}
		sum := weights[0]
		if vectors == 2 {
			sum = apply(VADDPD, sum, weights[1])
		}
		var totals [2][]VecVirtual
		for i := range vectors * lanes {
			weight := apply(VPERMPD, U8(i%lanes*0b01010101), weights[i/lanes])
			for k := range vectors {
				entries := at(matrix).Offset((i*vectors + k) * vectorBytes)
				if i < len(totals) {
					totals[i] = append(totals[i], apply(VMULPD, entries, weight))
				} else {
					VFMADD231PD(entries, weight, totals[i%2][k])
				}
			}
		}
		scale := s.scale(reduce(VADDPD, sum))
		for k := range vectors {
			VMULPD(scale, apply(VADDPD, totals[0][k], totals[1][k]), message[k])
			VMINPD(message[k], s.least, s.least)
			VMOVUPD(message[k], indexed(s.message, s.stride).Offset(k*vectorBytes))
			VMOVUPD(apply(VMULPD, scale, weights[k]), at(s.filtered).Offset(k*vectorBytes))
		}
	})
}

func smooth() {
	function("smoothAVX2", "func(forward, backward, likelihoods []float64, width int) (least, last float64)")
	forward, backward, width := base("forward"), base("backward"), byteCount("width")
	likelihood, end := bounds("likelihoods")
	least, last := load(constant(1)), zeros(1)[0]
	while(likelihood, width, end, func() {
		ahead := func(offset Register) VecVirtual {
			return apply(VMULPD, indexed(likelihood, offset), load(indexed(backward, offset)))
		}
		sum := zeros(1)[0]
		eachVector(width, func(offset Register) { VFMADD231PD(indexed(forward, offset), ahead(offset), sum) })
		VMOVUPD(reduce(VADDPD, sum), last)
		VMINPD(last, least, least)
		scale := apply(VDIVPD, last, load(constant(1)))
		eachVector(width, func(offset Register) {
			ratio := apply(VMULPD, scale, ahead(offset))
			VMOVUPD(ratio, indexed(backward, offset))
			VMOVUPD(apply(VMULPD, indexed(forward, offset), ratio), indexed(forward, offset))
		})
		advance(width, forward, backward)
	})
	VZEROUPPER()
	Store(least.AsX(), Return("least"))
	Store(last.AsX(), Return("last"))
	RET()
}

// addProducts keeps a tile of four rows of sums in registers for all steps.
func addProducts() {
	function("addProductsAVX2", "func(sums, left, right []float64, width int)")
	sums, width := base("sums"), byteCount("width")
	eachVector(width, func(rows Register) {
		eachTile(width, []int{2, 1}, func(columns Register, vectors int) {
			totals := zeros(lanes * vectors)
			left, end := bounds("left")
			right := base("right")
			ADDQ(rows, left)
			ADDQ(columns, right)
			while(left, width, end, func() {
				factors := make([]VecVirtual, vectors)
				for k := range factors {
					factors[k] = load(at(right).Offset(k * vectorBytes))
				}
				for i := range lanes {
					weight := broadcast(at(left).Offset(i * valueBytes))
					for k, factor := range factors {
						VFMADD231PD(factor, weight, totals[i*vectors+k])
					}
				}
				ADDQ(width, right)
			})
			row := sumOf(sums, columns)
			for i := range lanes {
				for k := range vectors {
					sum := at(row).Offset(k * vectorBytes)
					VMOVUPD(apply(VADDPD, sum, totals[i*vectors+k]), sum)
				}
				ADDQ(width, row)
			}
		})
		LEAQ(Mem{Base: sums, Index: width, Scale: lanes}, sums)
	})
	finish()
}
