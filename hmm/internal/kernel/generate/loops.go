package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

var labels int

func newLabel(name string) string {
	labels++
	return fmt.Sprint(name, labels)
}

// repeat emits body, then adds step to the cursor, until that reaches end. The body runs at least once.
func repeat(cursor Register, step, end Op, body func()) {
	top := newLabel("loop")
	Label(top)
	body()
	ADDQ(step, cursor)
	CMPQ(cursor, end)
	JLT(LabelRef(top))
}

// while is like repeat, but the body may not run at all.
func while(cursor Register, step, end Op, body func()) {
	done := newLabel("done")
	CMPQ(cursor, end)
	JGE(LabelRef(done))
	repeat(cursor, step, end, body)
	Label(done)
}

// eachVector emits a loop over the vectors of a row.
func eachVector(width Register, body func(offset Register)) {
	offset := zero()
	repeat(offset, U8(vectorBytes), width, func() { body(offset) })
}

// eachTile covers a row with tiles of the given numbers of vectors, widest
// first. A wide tile has many independent sums, which hides their latency.
func eachTile(width Register, sizes []int, body func(offset Register, vectors int)) {
	offset := zero()
	for _, vectors := range sizes {
		end := GP64()
		LEAQ(at(width).Offset((1-vectors)*vectorBytes), end)
		while(offset, U32(vectors*vectorBytes), end, func() { body(offset, vectors) })
	}
}
