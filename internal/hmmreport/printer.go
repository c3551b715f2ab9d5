// Package hmmreport presents the results of package hmm: as tab-separated text
// or JSON lines, as tables to check a hand calculation by, and as charts.
package hmmreport

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/hmmtag/hmmtag/hmm"
	"github.com/hmmtag/hmmtag/internal/hmmfile"
	"github.com/hmmtag/hmmtag/internal/records"
)

// A Printer prints the results for one sequence after another. A failed write
// is reported by Flush.
type Printer struct {
	out       *bufio.Writer
	model     *hmmfile.Model
	numbers   []string // of the states
	json      bool
	sequences int    // begun so far
	name      string // of the current sequence, if it has one
	table     inputTable
}

// NewPrinter returns a printer that uses the names of a model.
func NewPrinter(w io.Writer, model *hmmfile.Model, asJSON bool) *Printer {
	return &Printer{out: bufio.NewWriterSize(w, 32<<10), model: model, numbers: hmmfile.Numbered(len(model.States)), json: asJSON}
}

// Flush writes out all that was printed.
func (p *Printer) Flush() error {
	p.printHeldRows()
	return p.out.Flush()
}

// begin starts a sequence, after the header if it is the first or else after an empty line.
func (p *Printer) begin(name string, header ...string) {
	p.name = name
	p.sequences++
	switch {
	case p.json:
	case p.sequences > 1:
		p.out.WriteByte('\n')
	case header != nil && name != "":
		p.out.WriteString("sequence\t" + strings.Join(header, "\t") + "\n")
	case header != nil:
		p.row(header...)
	}
}

// nameCell returns the cell and tab with which each row of a named sequence starts.
func (p *Printer) nameCell() string {
	if p.name == "" {
		return ""
	}
	return textCell(p.name) + "\t"
}

func textCell(text string) string { return string(records.AppendText(nil, text, '\t')) }

func (p *Printer) row(cells ...string) {
	p.out.WriteString(p.nameCell() + strings.Join(cells, "\t") + "\n")
}

// object prints a struct whose numbers are finite, so that it always encodes.
func (p *Printer) object(value any) { _ = json.NewEncoder(p.out).Encode(value) }

// openObject starts the JSON object of a sequence.
func (p *Printer) openObject() {
	p.out.WriteByte('{')
	if p.name != "" {
		name, _ := json.Marshal(p.name) // a string always encodes
		fmt.Fprintf(p.out, `"sequence":%s,`, name)
	}
}

// room returns an empty slice of the writer's buffer with space for at least n bytes, if it can hold them.
func (p *Printer) room(n int) []byte {
	if p.out.Available() < n {
		p.out.Flush()
	}
	return p.out.AvailableBuffer()
}

// Probability writes exp(log) to six digits, even where that is beyond a float64.
func Probability(log float64) string {
	switch size := math.Abs(log); {
	case size < 700 || math.IsInf(size, 1):
		return strconv.FormatFloat(math.Exp(log), 'g', 6, 64)
	case size > 1e9: // the logarithm no longer fixes six digits
		return fmt.Sprintf("exp(%.6g)", log)
	}
	exponent := math.Floor(log / math.Ln10)
	return fmt.Sprintf("%.6ge%+.0f", math.Exp(log-exponent*math.Ln10), exponent)
}

// Score prints the likelihood of a sequence.
func (p *Printer) Score(name string, steps int, logLikelihood float64) {
	p.sequences++
	if p.json {
		p.object(struct {
			Name          string  `json:"sequence,omitempty"`
			LogLikelihood float64 `json:"log_likelihood"`
			Steps         int     `json:"steps"`
		}{name, logLikelihood, steps})
		return
	}
	if p.sequences == 1 {
		p.row("sequence", "steps", "log_likelihood", "likelihood")
	}
	fmt.Fprintf(p.out, "%s\t%d\t%.6f\t%s\n", cmp.Or(textCell(name), strconv.Itoa(p.sequences)), steps, logLikelihood, Probability(logLikelihood))
}

// Path prints a decoded sequence.
func (p *Printer) Path(name string, path []int, logProbability float64) {
	p.begin(name)
	if p.json {
		p.openObject()
		fmt.Fprintf(p.out, `"log_probability":%v,`, logProbability)
		p.statesField(path)
		return
	}
	lines := p.model.States
	if name != "" {
		lines = headings(strings.ReplaceAll(p.nameCell(), "%", "%%")+"%s", lines)
	}
	p.join(path, lines, '\n')
	p.out.WriteByte('\n')
}

// statesField ends a JSON object with a path.
func (p *Printer) statesField(path []int) {
	p.out.WriteString(`"states":[`)
	p.join(path, p.numbers, ',')
	p.out.WriteString("]}\n")
}

// join prints the names of a path's states, of which there is at least one.
func (p *Printer) join(path []int, names []string, separator byte) {
	buffer := p.out.AvailableBuffer()
	for _, state := range path[:len(path)-1] {
		name := names[state]
		if len(buffer)+len(name) >= cap(buffer) {
			p.out.Write(buffer)
			buffer = p.room(len(name) + 1)
		}
		for i := range len(name) { // quicker than a copy, for so few bytes
			buffer = append(buffer, name[i])
		}
		buffer = append(buffer, separator)
	}
	p.out.Write(buffer)
	p.out.WriteString(names[path[len(path)-1]])
}

// Posterior prints the probability of each state at each step, and the most probable state.
func (p *Printer) Posterior(name string, best []int, gamma hmm.Table) {
	p.begin(name, append([]string{"state"}, p.stateHeadings()...)...)
	if !p.json {
		start := p.nameCell()
		for t, state := range best {
			line := append(append(p.room(512), start...), p.model.States[state]...)
			for _, x := range gamma.Row(t) {
				line = appendProbability(append(line, '\t'), x, '.')
			}
			p.out.Write(append(line, '\n'))
		}
		return
	}
	p.openObject()
	opening := `"posterior":[[`
	for t := range best {
		line := append(p.room(512), opening...)
		for _, x := range gamma.Row(t) {
			line = append(strconv.AppendFloat(line, x, 'g', -1, 64), ',')
		}
		p.out.Write(line[:len(line)-1])
		opening = "],["
	}
	p.out.WriteString("]],")
	p.statesField(best)
}

func (p *Printer) stateHeadings() []string { return headings("P(state=%s)", p.model.States) }

func headings(format string, names []string) []string {
	cells := make([]string, len(names))
	for i, name := range names {
		cells[i] = fmt.Sprintf(format, name)
	}
	return cells
}

// appendProbability writes a probability with six decimals, several times faster than strconv.
func appendProbability(line []byte, p float64, decimal byte) []byte {
	n := uint32(p*1e6 + 0.5)
	digit := func(unit uint32) byte { return '0' + byte(n/unit%10) }
	return append(line, digit(1e6), decimal, digit(1e5), digit(1e4), digit(1e3), digit(100), digit(10), digit(1))
}
