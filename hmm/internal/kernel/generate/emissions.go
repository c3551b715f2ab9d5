package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const negativeInfinity = 0xfff << 52

// expRows makes two passes, so that no exponential waits for a maximum.
func expRows() {
	function("expRowsAVX2", "func(table, peaks []float64, width int)")
	peaks, width := base("peaks"), byteCount("width")
	row, end := bounds("table")
	while(row, width, end, func() {
		most := load(at(row))
		eachVector(width, func(offset Register) { VMAXPD(indexed(row, offset), most, most) })
		peak := reduce(VMAXPD, most)
		VMOVSD(peak.AsX(), at(peaks))
		eachVector(width, func(offset Register) {
			VMOVUPD(apply(VSUBPD, peak, load(indexed(row, offset))), indexed(row, offset))
		})
		ADDQ(U8(valueBytes), peaks)
	})
	vector := base("table")
	while(vector, U8(vectorBytes), end, func() { VMOVUPD(exp(load(at(vector))), at(vector)) })
	finish()
}

func gatherAndScatter() {
	eachPair := func(name string, body func(inTable, inOther Mem)) {
		function(name, "func(table, other []float64, rows []int, width int)")
		table, other, width := base("table"), base("other"), byteCount("width")
		index, end := bounds("rows")
		while(index, U8(valueBytes), end, func() {
			row := clone(width)
			IMULQ(at(index), row)
			ADDQ(other, row)
			eachVector(width, func(offset Register) { body(indexed(table, offset), indexed(row, offset)) })
			ADDQ(width, table)
		})
		finish()
	}
	eachPair("gatherAVX2", func(table, source Mem) { VMOVUPD(load(source), table) })
	eachPair("scatterAVX2", func(table, sum Mem) { VMOVUPD(apply(VADDPD, sum, load(table)), sum) })
}

const normalsParameters = "table, normals []float64, points [][]float64, width, dimensions, slots int"

// A visit pairs one point with one group of four normal distributions.
type visit struct {
	full                           bool
	cell, group, point, dimensions Register
}

// eachVisit emits the loops over groups and points. The registers in perGroup
// move on by one group of slots, in step with the normals.
func eachVisit(full bool, body func(visit), perGroup ...Register) {
	const sliceBytes = 24
	v := visit{full: full, group: base("normals"), dimensions: byteCount("dimensions")}
	width := byteCount("width")
	eachVector(width, func(offset Register) {
		v.cell = base("table")
		ADDQ(offset, v.cell)
		header, end := base("points"), Load(Param("points").Len(), GP64())
		IMUL3Q(U8(sliceBytes), end, end)
		ADDQ(header, end)
		while(header, U8(sliceBytes), end, func() {
			v.point = GP64()
			MOVQ(at(header), v.point)
			body(v)
			ADDQ(width, v.cell)
		})
		size := integer("slots")
		SHLQ(U8(5), size)
		advance(size, append(perGroup, v.group)...)
	})
}

// vector addresses the slot of a group that belongs to the coordinate at the given byte offset.
func vector(group, coordinate Register) Mem {
	return Mem{Base: group, Index: coordinate, Scale: lanes, Disp: vectorBytes}
}

func (v visit) triangle(group Register) Register {
	r := GP64()
	LEAQ(vector(group, v.dimensions), r)
	return r
}

func (v visit) deviation(coordinate Register) VecVirtual {
	return apply(VSUBPD, vector(v.group, coordinate), broadcast(indexed(v.point, coordinate)))
}

func (v visit) eachRow(body func(r Register)) {
	r := zero()
	repeat(r, U8(valueBytes), v.dimensions, func() { body(r) })
}

// eachColumn walks row r of a triangle, with the deviation that goes with each entry.
func (v visit) eachColumn(triangle, r Register, diagonal VecVirtual, body func(entry Mem, deviation VecVirtual)) {
	next := func(deviation VecVirtual) {
		body(at(triangle), deviation)
		ADDQ(U8(vectorBytes), triangle)
	}
	if v.full {
		c := zero()
		while(c, U8(valueBytes), r, func() { next(v.deviation(c)) })
	}
	next(diagonal)
}

func densities(name string, full bool) {
	function(name, "func("+normalsParameters+")")
	eachVisit(full, func(v visit) {
		density, triangle := load(at(v.group)), v.triangle(v.group)
		v.eachRow(func(r Register) {
			z := zeros(1)[0]
			v.eachColumn(triangle, r, v.deviation(r), func(entry Mem, deviation VecVirtual) {
				VFMADD231PD(entry, deviation, z)
			})
			VFNMADD231PD(z, z, density)
		})
		VMOVUPD(density, at(v.cell))
	})
	finish()
}

func moments(name string, full bool) {
	function(name, "func("+normalsParameters+", sums []float64)")
	sums := base("sums")
	eachVisit(full, func(v visit) {
		weight, triangle := load(at(v.cell)), v.triangle(sums)
		VMOVUPD(apply(VADDPD, at(sums), weight), at(sums))
		v.eachRow(func(r Register) {
			deviation := v.deviation(r)
			weighted := apply(VMULPD, weight, deviation)
			VMOVUPD(apply(VADDPD, vector(sums, r), weighted), vector(sums, r))
			v.eachColumn(triangle, r, deviation, func(entry Mem, deviation VecVirtual) {
				VFMADD213PD(entry, weighted, deviation)
				VMOVUPD(deviation, entry)
			})
		})
	}, sums)
	finish()
}
