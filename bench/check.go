package main

import (
	"fmt"
	"log"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// tolerance is how far a score may be from the manual's, in points.
const tolerance = 0.1

// figure reports one of our scores. Unless the run is a check, it also runs the peer, if there is one.
func (b *bench) figure(name string, ours float64, peer func() float64) {
	b.figures[name] = ours
	cell := ""
	if peer != nil && !b.checking {
		cell = fmt.Sprintf("%.2f", peer())
	}
	row("%s|%.2f|%s", name, ours, cell)
}

// check fails unless the manual's section on accuracy has just our scores. It needs no peers.
func (b *bench) check() {
	b.accuracy()
	_, section, _ := strings.Cut(string(read("../docs/performance.md")), "\n## Accuracy\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var faults []string
	for line := range strings.Lines(section) {
		cells := strings.Split(strings.Trim(line, "| \n"), " | ")
		if len(cells) < 2 {
			continue
		}
		stated, err := strconv.ParseFloat(cells[1], 64)
		if err != nil { // a heading
			continue
		}
		if measured := b.figures[cells[0]]; math.Abs(measured-stated) > tolerance {
			faults = append(faults, fmt.Sprintf("%s: the manual says %.2f, and the score is %.2f", cells[0], stated, measured))
		}
		delete(b.figures, cells[0])
	}
	for _, name := range slices.Sorted(maps.Keys(b.figures)) {
		faults = append(faults, name+": the manual lacks it")
	}
	if faults != nil {
		log.Fatal(strings.Join(faults, "\n"))
	}
}
