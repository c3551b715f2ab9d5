// Command generate writes the vector versions of the kernels. It is a module of
// its own so that avo is no dependency of hmmtag. Run it with go generate.
//
// Go passes lengths in elements; the loops here count bytes. Operands are in
// the order of Go's assembler, with the destination last.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	valueBytes  = 8
	vectorBytes = 32
	lanes       = vectorBytes / valueBytes
)

func main() {
	ConstraintExpr("!purego")
	propagate()
	propagateNarrow("propagate4AVX2", 1)
	propagateNarrow("propagate8AVX2", 2)
	smooth()
	addProducts()
	maxPlus()
	maxPlusNarrow()
	maxPlusWide()
	expRows()
	gatherAndScatter()
	densities("diagonalDensitiesAVX2", false)
	densities("fullDensitiesAVX2", true)
	moments("diagonalMomentsAVX2", false)
	moments("fullMomentsAVX2", true)
	Generate()
}

func function(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
	labels = 0
}

func finish() {
	VZEROUPPER()
	RET()
}

func integer(param string) Register { return Load(Param(param), GP64()) }

func base(slice string) Register { return Load(Param(slice).Base(), GP64()) }

// byteCount loads a parameter that counts float64 values.
func byteCount(param string) Register {
	r := integer(param)
	SHLQ(U8(3), r)
	return r
}

// bounds returns the addresses at which a slice of 8-byte elements starts and ends.
func bounds(slice string) (start, end Register) {
	start, end = base(slice), Load(Param(slice).Len(), GP64())
	LEAQ(Mem{Base: start, Index: end, Scale: valueBytes}, end)
	return start, end
}

func at(address Register) Mem { return Mem{Base: address} }

func indexed(address, offset Register) Mem { return Mem{Base: address, Index: offset, Scale: 1} }

func clone(r Register) Register {
	c := GP64()
	MOVQ(r, c)
	return c
}

func sumOf(address, offset Register) Register {
	r := GP64()
	LEAQ(indexed(address, offset), r)
	return r
}

func zero() Register {
	r := GP64()
	XORQ(r, r)
	return r
}

func advance(by Op, addresses ...Register) {
	for _, address := range addresses {
		ADDQ(by, address)
	}
}
