package eval

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strconv"
)

//go:embed page.html
var pageTemplate string

// Limits that keep the page readable and light with hundreds of tags.
const (
	tagsInMap        = 30
	confusionsInPage = 300 // besides those of the map
	worstWords       = 40
)

type page struct {
	Title      string
	About      []string
	Headline   struct{ Label, Value, Interval, Baseline string }
	Overview   []section
	Map        heatMap
	Details    []section
	Confusions []listedConfusion
	Omitted    int              // confusions
	Entities   []listedEntities // in place of the map and its examples, for spans
}

type listedEntities struct {
	Title    string
	Count    int
	Examples []Mistake
}

type heatMap struct {
	Tags    []string
	Omitted int
	Rows    [][]mapCell // by gold tag, then by predicted tag
}

type mapCell struct {
	Count  int
	Shade  int // from 1 to 5 for a confusion
	Anchor int // its rank
}

type listedConfusion struct {
	Confusion
	Anchor   int
	Examples []Mistake
}

// WriteHTML writes the report as one page that needs no other file and runs no
// script. The baseline, the examples and the tables of words need Options.Detail.
func (r *Report) WriteHTML(w io.Writer, title string) error {
	t, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	p := page{Title: title, About: r.about(), Overview: append(withRows(r.scoreSection()), r.overview()...)}
	headline, _ := r.Score(r.Headline)
	p.Headline.Label, p.Headline.Value, p.Headline.Interval = r.label(r.Headline), percent(headline.Value), headline.Interval.percents()
	if baseline, ok := findScore(r.baseline, r.Headline); ok {
		p.Headline.Baseline = percent(baseline.Value)
	}
	p.Details = withRows(append([]section{rowSection("Tags", "tag", r.Tags)}, r.wordSections()...)...)
	if r.SpanRules != "" && r.detail != nil {
		p.Entities = r.listedEntities()
		return t.Execute(w, p)
	}
	p.Map = r.heatMap()
	examples := r.examples()
	for i, c := range r.Confusions {
		if i < confusionsInPage || slices.Contains(p.Map.Tags, c.Gold) && slices.Contains(p.Map.Tags, c.Predicted) {
			p.Confusions = append(p.Confusions, listedConfusion{c, i + 1, examples[c.cell()]})
		}
	}
	p.Omitted = len(r.Confusions) - len(p.Confusions)
	return t.Execute(w, p)
}

func (r *Report) listedEntities() (lists []listedEntities) {
	titles := map[Kind]string{Missed: "Missed", Spurious: "Spurious", WrongType: "Wrong type", WrongBoundary: "Wrong boundary"}
	for _, kind := range []Kind{Missed, Spurious, WrongType, WrongBoundary} {
		list := r.detail.entities[kind]
		lists = append(lists, listedEntities{titles[kind], list.count, list.first})
	}
	return lists
}

// heatMap shows the tags that take part in most mistakes.
func (r *Report) heatMap() (m heatMap) {
	if len(r.Confusions) == 0 {
		return m
	}
	tags := slices.Clone(r.Tags)
	slices.SortStableFunc(tags, func(a, b Row) int { return cmp.Compare(b.Gold+b.Predicted-2*b.Correct, a.Gold+a.Predicted-2*a.Correct) })
	tags = tags[:min(len(tags), tagsInMap)]
	m.Omitted = len(r.Tags) - len(tags)
	for i, tag := range tags {
		m.Tags, m.Rows = append(m.Tags, tag.Name), append(m.Rows, make([]mapCell, len(tags)))
		m.Rows[i][i].Count = tag.Correct
	}
	for rank, c := range r.Confusions {
		if i, j := slices.Index(m.Tags, c.Gold), slices.Index(m.Tags, c.Predicted); i >= 0 && j >= 0 {
			shade := math.Ceil(5 * math.Sqrt(float64(c.Count)/float64(r.Confusions[0].Count)))
			m.Rows[i][j] = mapCell{c.Count, int(shade), rank + 1}
		}
	}
	return m
}

// asReported returns a cell as Confusions has it.
func (r *Report) asReported(c cell) cell {
	if r.classes != nil {
		c.predicted = r.classes[c.predicted]
	}
	return cell{shown(c.gold), shown(c.predicted)}
}

func (r *Report) examples() map[cell][]Mistake {
	if r.detail == nil {
		return nil
	}
	examples := map[cell][]Mistake{}
	for _, c := range slices.SortedFunc(maps.Keys(r.detail.examples), cell.compare) {
		if at := r.asReported(c); len(examples[at]) < examplesPerCell {
			examples[at] = append(examples[at], r.detail.examples[c]...)
		}
	}
	return examples
}

// wordSections break down the tagging of words, and the finding of them.
func (r *Report) wordSections() (sections []section) {
	if r.detail == nil {
		return nil
	}
	if len(r.Tags) > 0 {
		words, confusions := map[string]share{}, map[string]table{}
		for key, n := range r.detail.tagged {
			s := share{n, n}
			if c := r.asReported(key.cell); c.gold != c.predicted {
				s.hits = 0
				if confusions[key.word].wrong == nil {
					confusions[key.word] = newTable()
				}
				confusions[key.word].add(c, n)
			}
			words[key.word] = words[key.word].plus(s)
		}
		worst := worstOf("Worst words", words)
		worst.Header, worst.Labels = slices.Insert(worst.Header, 1, "commonest mistake"), 2
		for i, row := range worst.Rows {
			c := confusions[row[0]].confusions()[0]
			worst.Rows[i] = slices.Insert(row, 1, c.Gold+" → "+c.Predicted)
		}
		sections = append(sections, byFrequency("Accuracy by word frequency", "accuracy", words), worst)
	}
	if missed := worstOf("Words most often divided wrongly", r.detail.found); len(missed.Rows) > 0 {
		sections = append(sections, byFrequency("Word recall by frequency", "recall", r.detail.found), missed)
	}
	return sections
}

// byFrequency sums words in bands that double in width.
func byFrequency(title, measure string, words map[string]share) section {
	var bands [bits.UintSize]share
	for _, s := range words {
		band := bits.Len(uint(s.tries)) - 1
		bands[band] = bands[band].plus(s)
	}
	s := section{title, []string{"times in the gold corpus", "words", measure}, 1, nil}
	for i, band := range bands {
		name := "1"
		if i > 0 {
			name = fmt.Sprintf("%d to %d", 1<<i, 2<<i-1)
		}
		if band.tries > 0 {
			s.add(name, strconv.Itoa(band.tries), percent(band.value()))
		}
	}
	return s
}

func worstOf(title string, words map[string]share) section {
	wrong := func(word string) int { return words[word].tries - words[word].hits }
	worst := slices.DeleteFunc(slices.Collect(maps.Keys(words)), func(word string) bool { return wrong(word) == 0 })
	slices.SortFunc(worst, func(a, b string) int { return cmp.Or(cmp.Compare(wrong(b), wrong(a)), cmp.Compare(a, b)) })
	s := section{title, []string{"word", "wrong", "of"}, 1, nil}
	for _, word := range worst[:min(len(worst), worstWords)] {
		s.add(word, strconv.Itoa(wrong(word)), strconv.Itoa(words[word].tries))
	}
	return s
}
