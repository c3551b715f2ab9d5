package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// In these kernels state i competes with a handicap of i · tie, and the
// winner's handicap also serves to identify it.
const (
	tie       = 0x1p-40 // kernel.Tie
	linkBytes = 2
)

// eachViterbiStep emits the loop over steps. The step must move links past what it stores.
func eachViterbiStep(name string, setUp func(first Register), step func(previous, current, links, width Register)) {
	function(name, "func(scores []float64, links []uint16, matrix []float64, width int)")
	links, width := base("links"), byteCount("width")
	previous, end := bounds("scores")
	SUBQ(width, end)
	if setUp != nil {
		setUp(previous)
	}
	while(previous, width, end, func() { step(previous, sumOf(previous, width), links, width) })
	finish()
}

// A contest holds the best candidate so far for four states, and its handicap.
type contest struct{ best, handicap VecVirtual }

// enter admits a later candidate.
func (c contest) enter(candidate, handicap Op) {
	wins := apply(VCMPPD, greater, c.best, candidate)
	// Later handicaps are greater, as integers too, and this is quicker than a blend.
	VPMAXUD(apply(VANDPD, handicap, wins), c.handicap, c.handicap)
	VMAXPD(candidate, c.best, c.best)
}

func (c contest) storeLinks(links Register) {
	packed := XMM()
	VCVTPD2DQY(apply(VMULPD, constant(1/tie), c.handicap), packed)
	VPACKUSDW(packed, packed, packed)
	VMOVQ(packed, at(links))
	ADDQ(U8(lanes*linkBytes), links)
}

func maxPlus() {
	eachViterbiStep("maxPlusAVX2", nil, func(previous, current, links, width Register) {
		eachTile(width, []int{4, 2, 1}, func(offset Register, vectors int) {
			contests, handicap := make([]contest, vectors), zeros(1)[0]
			for k := range contests {
				contests[k] = contest{load(bitsConstant(negativeInfinity)), zeros(1)[0]}
			}
			eachMatrixRow(previous, offset, width, func(element, row Mem) {
				score := apply(VSUBPD, handicap, broadcast(element))
				for k, c := range contests {
					c.enter(apply(VADDPD, row.Offset(k*vectorBytes), score), handicap)
				}
				VADDPD(constant(tie), handicap, handicap)
			})
			for k, c := range contests {
				score := indexed(current, offset).Offset(k * vectorBytes)
				VMOVUPD(apply(VADDPD, score, apply(VADDPD, c.handicap, c.best)), score)
				c.storeLinks(links)
			}
		})
	})
}

// maxPlusNarrow serves up to four states, and keeps the scores in a register.
// The next step need not wait for the links, which have a contest of their own.
func maxPlusNarrow() {
	var scores VecVirtual
	var matrix Register
	setUp := func(first Register) { scores, matrix = load(at(first)), base("matrix") }
	eachViterbiStep("maxPlus4AVX2", setUp, func(_, current, links, _ Register) {
		var candidates [lanes]VecVirtual
		for i := range candidates {
			candidates[i] = apply(VADDPD, at(matrix).Offset(i*vectorBytes), apply(VPERMPD, U8(i*0b01010101), scores))
		}
		best := apply(VMAXPD, apply(VMAXPD, candidates[0], candidates[1]), apply(VMAXPD, candidates[2], candidates[3]))
		VADDPD(at(current), best, scores)
		VMOVUPD(scores, at(current))
		c := contest{candidates[0], zeros(1)[0]}
		for i := 1; i < lanes; i++ {
			handicap := constant(float64(i) * tie)
			c.enter(apply(VSUBPD, handicap, candidates[i]), handicap)
		}
		c.storeLinks(links)
	})
}

// maxPlusWide serves widths that are multiples of eight, with AVX-512. Finding
// links takes five instructions a vector, so of all kernels this one gains most.
func maxPlusWide() {
	wide := func(instruction func(...Op), operands ...Op) VecVirtual {
		v := ZMM()
		instruction(append(operands, v)...)
		return v
	}
	var none, step, lowest VecVirtual
	setUp := func(Register) {
		none, step = wide(VBROADCASTSD, constant(0)), wide(VBROADCASTSD, constant(tie))
		lowest = wide(VBROADCASTSD, bitsConstant(negativeInfinity))
	}
	eachViterbiStep("maxPlusAVX512", setUp, func(previous, current, links, width Register) {
		eachTile(width, []int{8, 4, 2}, func(offset Register, halves int) {
			contests, handicap := make([]contest, halves/2), wide(VMOVAPD, none)
			for k := range contests {
				contests[k] = contest{wide(VMOVAPD, lowest), wide(VMOVAPD, none)}
			}
			eachMatrixRow(previous, offset, width, func(element, row Mem) {
				score := wide(VSUBPD, handicap, wide(VBROADCASTSD, element))
				for k, c := range contests {
					candidate, wins := wide(VADDPD, row.Offset(2*k*vectorBytes), score), K()
					VCMPPD(greater, c.best, candidate, wins)
					VMOVAPD(handicap, wins, c.handicap)
					VMAXPD(candidate, c.best, c.best)
				}
				VADDPD(step, handicap, handicap)
			})
			for k, c := range contests {
				score, states := indexed(current, offset).Offset(2*k*vectorBytes), YMM()
				VMOVUPD(wide(VADDPD, score, wide(VADDPD, c.handicap, c.best)), score)
				VCVTPD2DQ(wide(VMULPD_BCST, constant(1/tie), c.handicap), states)
				VPMOVDW(states, at(links))
				ADDQ(U8(2*lanes*linkBytes), links)
			}
		})
	})
}
