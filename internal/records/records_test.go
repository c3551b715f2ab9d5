package records

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func rowsOf(text string, d Delimiter) (rows [][]string, err error) {
	for text != "" && err == nil {
		var row Row
		text, err = row.Cut(text, d)
		rows = append(rows, row.Cells)
	}
	return rows, err
}

func TestCut(t *testing.T) {
	for _, c := range []struct {
		d          Delimiter
		text, want string
	}{
		{',', "a, \"b,\"\"c\" ,\r\n\n5\" disk,\"x\ny\"", `[["a" "b,\"c" ""] [""] ["5\" disk" "x\ny"]] <nil>`},
		{'\t', "\"\tP\nhi\tX\n\"\tP\n", `[["\"" "P"] ["hi" "X"] ["\"" "P"]] <nil>`},
		{'\t', "\"Hi\" she said\t\"a\tb\"\n", `[["\"Hi\" she said" "a\tb"]] <nil>`},
		{Spaces, "  1 \t \"a b\"  2 \r\n\n3", `[["1" "a b" "2"] [""] ["3"]] <nil>`},
		{WholeLine, "a,b\n\"c,d\"\n", `[["a,b"] ["c,d"]] <nil>`},
		{WholeLine, "\"\nsaid\n\"\n", `[["\""]] ` + ErrQuote.Error()},
		{',', "\"a,b\nc", `[["\"a" "b"]] ` + ErrQuote.Error()},
	} {
		rows, err := rowsOf(c.text, c.d)
		if got := fmt.Sprintf("%q %v", rows, err); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestFind(t *testing.T) {
	for sample, want := range map[string]Delimiter{
		"a;b\n1,5;2,5\n": ';', "1,5;2\n": ';', "1,5;2\n3,5;4;\n": ';', "id,text\n1,a; b\n": ',', "id\ttext\n1\ta, b\n": '\t', "\"a;b\",c\n": ',',
	} {
		if got, found := Find(sample); got != want || !found {
			t.Errorf("%q: got %q, want %q", sample, got, want)
		}
	}
}

func TestAppendText(t *testing.T) {
	for cell, want := range map[string]string{"a": "a", "=1+1": "'=1+1", "-": "-", `@a,"b"`: `"'@a,""b"""`} {
		if got := string(AppendText(nil, cell, ',')); got != want {
			t.Errorf("%q: got %s, want %s", cell, got, want)
		}
	}
}

// Whatever encoding/csv accepts has the same cells, and no cut by WholeRows changes any.
func FuzzCut(f *testing.F) {
	f.Add("a,\"b\n\"\"c\",d\n\n\"\",e\n", 8)
	f.Add("\"\ta\n\"b\tc\nd\"\te\n", 9)
	f.Fuzz(func(t *testing.T, text string, size int) {
		for _, d := range []Delimiter{',', '\t', Spaces, WholeLine} {
			end := WholeRows(text[:min(max(size, 0), len(text))], d, false)
			whole, err := rowsOf(text, d)
			head, _ := rowsOf(text[:end], d)
			tail, _ := rowsOf(text[end:], d)
			if err == nil && !slices.EqualFunc(whole, append(head, tail...), slices.Equal) {
				t.Fatalf("cut at %d by %q: %q and %q, want %q", end, d, head, tail, whole)
			}
		}
		library := csv.NewReader(strings.NewReader(text))
		library.FieldsPerRecord = -1
		want, err := library.ReadAll()
		if err != nil || strings.ContainsAny(text, "\r\uFEFF") {
			return
		}
		got, err := rowsOf(text, ',')
		blank := func(row []string) bool { return len(row) == 1 && row[0] == "" }
		if err != nil || !slices.EqualFunc(slices.DeleteFunc(got, blank), slices.DeleteFunc(want, blank), slices.Equal) {
			t.Fatalf("got %q and %v, want %q", got, err, want)
		}
	})
}
