package counts

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"

	"github.com/klauspost/compress/flate"

	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/vocab"
)

// Each section is a run of unsigned varints, compressed by DEFLATE. Released models hold them.
//
//	vocabulary   its size, then each string as its length and its bytes
//	table        the three domains of its keys, its size, and then for all events in order:
//	             their items, each less the one before; their states; their neighbours; their counts
//
// A count is stored doubled or, if it has a fraction, as one more than twice its grains.
const sectionPrefix = "counts."

// Save adds the counts to a model file.
func (c *Counts) Save(w *modelfile.Writer) {
	level := flate.BestSpeed
	if c.Words.Len() > 75_000 { // then room matters more than time
		level = 7
	}
	zip, _ := flate.NewWriter(nil, level) // the level is valid, and writing to memory cannot fail
	put := func(name string, parts ...[]byte) {
		var out bytes.Buffer
		zip.Reset(&out)
		for _, part := range parts {
			zip.Write(part)
			zip.Flush() // each part gets a code of its own
		}
		zip.Close()
		modelfile.Put(w, sectionPrefix+name, out.Bytes())
	}
	for _, section := range c.vocabularies(&vocab.Vocabulary{Names: c.States.Names()}) {
		if section.vocabulary.Len() > 0 {
			put(section.name, encodeNames(section.vocabulary.Names))
		}
	}
	for _, section := range c.tables() {
		if events := (*section.table).Sorted(); len(events) > 0 {
			put(section.name, encodeEvents(section.key, events)...)
		}
	}
}

func encodeNames(names []string) []byte {
	out := binary.AppendUvarint(nil, uint64(len(names)))
	for _, name := range names {
		out = append(binary.AppendUvarint(out, uint64(len(name))), name...)
	}
	return out
}

func encodeEvents(key [3]domain, events []Event) [][]byte {
	items := binary.AppendUvarint([]byte{byte(key[0]), byte(key[1]), byte(key[2])}, uint64(len(events)))
	var states, neighbours, counts []byte
	last := 0
	for _, e := range events {
		items = binary.AppendUvarint(items, uint64(e.Item()-last))
		states = binary.AppendUvarint(states, uint64(e.State()))
		neighbours = binary.AppendUvarint(neighbours, uint64(e.Neighbour()))
		count := uint64(e.Count) << 1
		if e.Count != math.Floor(e.Count) {
			count = uint64(e.Count*grain)<<1 | 1
		}
		counts = binary.AppendUvarint(counts, count)
		last = e.Item()
	}
	return [][]byte{items, states, neighbours, counts}
}

// Read returns the counts of a model file of any format version. Memory grows only as the
// data is read, and every key is checked to lie inside its domains.
func Read(file modelfile.File) (*Counts, error) {
	c := New()
	var states vocab.Vocabulary
	d := decoder{data: file["counts"]}
	if d.data != nil {
		d.formatOne(c, &states)
	}
	for _, section := range c.vocabularies(&states) {
		if d.open(file[sectionPrefix+section.name]) {
			d.names(section.vocabulary)
		}
	}
	for _, section := range c.tables() {
		if d.open(file[sectionPrefix+section.name]) {
			d.events(section)
		}
	}
	if d.failed || !c.sound(states.Names) {
		return nil, modelfile.ErrDamaged
	}
	return c, nil
}

// A decoder reads a section. After a fault it finds nothing more.
type decoder struct {
	data   []byte
	failed bool
}

func (d *decoder) fail() { d.data, d.failed = nil, true }

func (d *decoder) open(section []byte) bool {
	if len(section) == 0 || d.failed {
		return false
	}
	var err error
	d.data, err = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(section)), modelfile.MaxSize))
	if err != nil {
		d.fail()
	}
	return err == nil
}

func (d *decoder) next(most uint64) uint64 {
	n, size := binary.Uvarint(d.data)
	if size <= 0 || n > most {
		d.fail()
		return 0
	}
	d.data = d.data[size:]
	return n
}

// size reads a number of things that follow, each of at least one byte.
func (d *decoder) size() int { return int(d.next(uint64(max(1, len(d.data)) - 1))) }

func (d *decoder) count() float64 {
	n := d.next(math.MaxUint64)
	if n&1 == 0 {
		return float64(n >> 1)
	}
	return float64(n>>1) / grain
}

func (d *decoder) names(v *vocab.Vocabulary) {
	for id := range d.size() {
		size := d.size()
		if v.Add(string(d.data[:min(size, len(d.data))])) != id || size > len(d.data) {
			d.fail()
			return
		}
		d.data = d.data[size:]
	}
}

func (d *decoder) events(section tableSection) {
	for _, part := range section.key {
		if d.next(math.MaxUint8) != uint64(part) {
			d.fail()
		}
	}
	keys := make([]Key, d.size())
	item := uint64(0)
	for i := range keys {
		item += d.next(math.MaxInt32 - item)
		keys[i] = NewKey(int(item), 0, 0)
	}
	for i := range keys {
		keys[i] |= NewKey(0, uint16(d.next(math.MaxUint16)), 0)
	}
	for i := range keys {
		keys[i] |= NewKey(0, 0, uint16(d.next(math.MaxUint16)))
	}
	table := *section.table
	table.Grow(len(keys))
	for _, key := range keys {
		*table.At(key) = d.count()
	}
}

// formatOne reads the one uncompressed section of format version 1: the first five
// vocabularies, then the first nine tables, each as its size and its events. An event is the
// distance from the key before, and its count.
func (d *decoder) formatOne(c *Counts, states *vocab.Vocabulary) {
	for _, section := range c.vocabularies(states)[:5] {
		d.names(section.vocabulary)
	}
	for _, section := range c.tables()[:9] {
		key := uint64(0)
		for range d.size() {
			key += d.next(math.MaxInt64 - key)
			*(*section.table).At(Key(key)) = d.count()
		}
	}
}
