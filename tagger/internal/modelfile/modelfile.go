// Package modelfile is the container of a model. All numbers are little-endian.
//
//	magic    8 bytes
//	version  uint32
//	checksum uint32, CRC-32C of everything after it
//	sections, each: a name padded with NULs to 24 bytes, a uint64 size, and
//	         that many bytes padded with NULs to a multiple of 16
//
// Tables are used where they lie, so opening a model copies and builds nothing.
package modelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"unsafe"
)

const (
	magic = "\x89hmmtag\x00"
	// Version changes only when an older release could not use the counts.
	Version = 2
	// HeaderSize is how many bytes CheckHeader needs.
	HeaderSize = 16
	// MaxSize is the size in bytes of the largest model.
	MaxSize = 2<<30 - 1

	checksumAt      = 12
	nameSize        = 24
	sectionHeadSize = nameSize + 8
	alignment       = 16
)

var (
	// ErrNotModel is the error for a file of some other kind.
	ErrNotModel = errors.New("not an hmmtag model")
	// ErrNewer is wrapped by the error for a format version above Version.
	ErrNewer = errors.New("the model is from a newer release")
	// ErrDamaged is the error for a file that starts as a model, but is not a whole one.
	ErrDamaged = errors.New("the model is damaged or cut short")

	errBigEndian = fmt.Errorf("%w: models need a little-endian processor", errors.ErrUnsupported)
)

// A Writer collects sections.
type Writer struct{ parts [][]byte }

// NewWriter starts a file.
func NewWriter() *Writer {
	header := binary.LittleEndian.AppendUint32([]byte(magic), Version)
	return &Writer{[][]byte{append(header, 0, 0, 0, 0)}}
}

// Put adds a section of items, which hold no pointers and no padding, and stay as they are
// until Bytes is called.
func Put[T any](w *Writer, name string, items []T) {
	var item T
	data := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
	var padded [nameSize]byte
	copy(padded[:], name)
	head := binary.LittleEndian.AppendUint64(padded[:], uint64(len(data)))
	w.parts = append(w.parts, head, data, make([]byte, padding(len(data))))
}

// padding returns how many NULs follow a section of the given size.
func padding(size int) int { return -size & (alignment - 1) }

// Bytes returns the finished file.
func (w *Writer) Bytes() []byte {
	data := bytes.Join(w.parts, nil)
	Seal(data)
	return data
}

// Seal sets the checksum of a file.
func Seal(data []byte) { binary.LittleEndian.PutUint32(data[checksumAt:], checksum(data)) }

func checksum(data []byte) uint32 {
	return crc32.Checksum(data[HeaderSize:], crc32.MakeTable(crc32.Castagnoli))
}

// CheckHeader says whether data starts a model that this release reads.
func CheckHeader(data []byte) error {
	switch {
	case len(data) == 0 || !bytes.HasPrefix([]byte(magic), data[:min(len(data), len(magic))]):
		return ErrNotModel
	case len(data) < HeaderSize:
		return ErrDamaged
	case binary.NativeEndian.Uint16([]byte{1, 0}) != 1:
		return errBigEndian
	}
	switch version := binary.LittleEndian.Uint32(data[len(magic):]); {
	case version > Version:
		return fmt.Errorf("%w: it has format version %d, and this one reads up to %d", ErrNewer, version, Version)
	case version == 0:
		return ErrDamaged
	}
	return nil
}

// Verify checks the header and the checksum.
func Verify(data []byte) error {
	if err := CheckHeader(data); err != nil {
		return err
	}
	if binary.LittleEndian.Uint32(data[checksumAt:]) != checksum(data) {
		return ErrDamaged
	}
	return nil
}

// A File holds sections by name.
type File map[string][]byte

// Open finds the sections of data, which must not change afterwards.
func Open(data []byte) (File, error) {
	if err := CheckHeader(data); err != nil {
		return nil, err
	}
	f := File{}
	for data = data[HeaderSize:]; len(data) > 0; {
		if len(data) < sectionHeadSize {
			return nil, ErrDamaged
		}
		name := bytes.TrimRight(data[:nameSize], "\x00")
		size := binary.LittleEndian.Uint64(data[nameSize:])
		data = data[sectionHeadSize:]
		if room := len(data) - len(data)%alignment; size > uint64(room) {
			return nil, ErrDamaged
		}
		f[string(name)] = data[:size:size]
		data = data[int(size)+padding(int(size)):]
	}
	return f, nil
}

// Get returns the items that Put stored, or none if the section is missing.
func Get[T any](f File, name string) []T {
	var item T
	if n := len(f[name]) / int(unsafe.Sizeof(item)); n > 0 {
		return unsafe.Slice((*T)(unsafe.Pointer(&f[name][0])), n)
	}
	return nil
}

// A Binder connects a table with its section, so that one list of tables serves
// both saving and opening. Exactly one field is set.
type Binder struct {
	Save *Writer
	Open File
}

// Bind saves the table or sets it from the file.
func Bind[S ~[]T, T any](b Binder, name string, table *S) {
	if b.Save != nil {
		Put(b.Save, name, *table)
	} else {
		*table = Get[T](b.Open, name)
	}
}
