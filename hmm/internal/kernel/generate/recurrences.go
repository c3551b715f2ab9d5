package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A sweep is what the two forms of Propagate share.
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
// hands body each row and the matching element of vector, broadcast.
func eachMatrixRow(vector, offset, width Register, body func(element VecVirtual, row Mem)) {
	row, end := bounds("matrix")
	ADDQ(offset, row)
	element := clone(vector)
	repeat(row, width, end, func() {
		body(broadcast(at(element)), at(row))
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
			eachMatrixRow(s.filtered, offset, width, func(weight VecVirtual, row Mem) {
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

// propagateNarrow serves up to four states. Each step waits for the one before,
// so the message stays in a register.
func propagateNarrow() {
	s := newSweep("propagateNarrowAVX2")
	matrix, message := base("matrix"), load(at(s.message))
	s.run(func() {
		v := apply(VMULPD, at(s.likelihood), message)
		var weights [lanes]VecVirtual
		for i := range weights {
			weights[i] = apply(VPERMPD, U8(i*0b01010101), v)
		}
		var sums, totals [2]VecVirtual
		for half := range 2 {
			first, second := weights[2*half], weights[2*half+1]
			sums[half] = apply(VADDPD, first, second)
			totals[half] = apply(VMULPD, at(matrix).Offset(2*half*vectorBytes), first)
			VFMADD231PD(at(matrix).Offset((2*half+1)*vectorBytes), second, totals[half])
		}
		scale := s.scale(apply(VADDPD, sums[0], sums[1]))
		VMULPD(scale, apply(VADDPD, totals[0], totals[1]), message)
		VMINPD(message, s.least, s.least)
		VMOVUPD(message, indexed(s.message, s.stride))
		VMOVUPD(apply(VMULPD, scale, v), at(s.filtered))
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

func maxPlus() {
	function("maxPlusAVX2", "func(scores []float64, links []uint16, matrix []float64, width int, margin float64)")
	const linkBytes = 2
	links, width := base("links"), byteCount("width")
	previous, end := bounds("scores")
	SUBQ(width, end)
	margin := broadcast(Load(Param("margin"), XMM()))
	while(previous, width, end, func() {
		current := sumOf(previous, width)
		eachTile(width, []int{4, 2, 1}, func(offset Register, vectors int) {
			best, sources, source := make([]VecVirtual, vectors), zeros(vectors), zeros(1)[0]
			for k := range best {
				best[k] = load(bitsConstant(negativeInfinity))
			}
			eachMatrixRow(previous, offset, width, func(score VecVirtual, row Mem) {
				VFNMADD231PD(margin, source, score)
				for k := range best {
					candidate := apply(VADDPD, row.Offset(k*vectorBytes), score)
					wins := apply(VCMPPD, greater, best[k], candidate)
					// Later sources are greater, as integers too, and this is quicker than a blend.
					VPMAXUD(apply(VANDPD, source, wins), sources[k], sources[k])
					VMAXPD(candidate, best[k], best[k])
				}
				VADDPD(constant(1), source, source)
			})
			for k := range best {
				score, packed := indexed(current, offset).Offset(k*vectorBytes), XMM()
				VFMADD231PD(margin, sources[k], best[k])
				VMOVUPD(apply(VADDPD, score, best[k]), score)
				VCVTPD2DQY(sources[k], packed)
				VPACKUSDW(packed, packed, packed)
				VMOVQ(packed, at(links).Offset(k*lanes*linkBytes))
			}
			ADDQ(U8(vectors*lanes*linkBytes), links)
		})
	})
	finish()
}
