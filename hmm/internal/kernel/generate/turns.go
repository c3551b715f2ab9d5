package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// turns keeps the scores of the four states in one register.
func turns() {
	const windowBytes, stepsAt, turnBytes = 16, 8, 4
	narrow := func(instruction func(...Op), operands ...Op) VecVirtual {
		v := XMM()
		instruction(append(operands, v)...)
		return v
	}
	function("turnsAVX2", "func(delta *[4]int32, turns [][4]uint8, windows []struct{ States [4]int16; Steps [8]int8 })")
	saved, turn, window := integer("delta"), base("turns"), base("windows")
	end := Load(Param("windows").Len(), GP64())
	IMUL3Q(U8(windowBytes), end, end)
	ADDQ(window, end)
	delta := XMM()
	VMOVDQU(at(saved), delta)
	while(window, U8(windowBytes), end, func() {
		own := narrow(VPMOVSXWD, at(window))
		way := func(from uint8, steps int) VecVirtual {
			scores := narrow(VPADDD, own, narrow(VPMOVSXBD, at(window).Offset(stepsAt+steps)))
			return narrow(VPADDD, scores, narrow(VPSHUFD, U8(from), delta))
		}
		first, second := way(0b01_01_00_00, 0), way(0b11_11_10_10, 4)
		VPMAXSD(first, second, delta)
		wins := narrow(VPCMPGTD, first, second)
		VPACKSSDW(wins, wins, wins)
		VPACKSSWB(wins, wins, wins)
		VMOVD(wins, at(turn))
		ADDQ(U8(turnBytes), turn)
	})
	VMOVDQU(delta, at(saved))
	finish()
}
