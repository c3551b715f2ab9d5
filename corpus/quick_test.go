package corpus

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

// The scanner takes a line if and only if encoding/json does, and finds the same in it.
func TestJSONLAgreesWithEncodingJSON(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	const tagged = `{"tokens":[{"form":"a","tag":"X"}]}` + "\n" // a first line, which shows where the tags are
	accepted := 0
	for range 20000 {
		comma, colon := pick(",", ",", ", ", " ,\t"), pick(":", ":", ": ", " : ")
		var tokens []string
		for range 1 + r.IntN(3) {
			members := []string{`"form"` + colon + pick(`"a"`, `"longer than eight"`, `"\"q\""`, `"caf\u00e9"`, `"中\\"`)}
			for _, key := range []string{"tag", "start", "char_start", "confidence", "id"} {
				value := pick("0", "7", "12", "-3", "1234567890123")
				if key == "tag" {
					value = pick(`"X"`, `"NO\/UN"`, "null")
				} else if key == "confidence" || key == "id" {
					value = pick("5", "0.25", "1e3", `[1, {"a": "}"}]`, "true")
				}
				if r.IntN(4) > 0 {
					members = append(members, `"`+key+`"`+colon+value)
				}
			}
			tokens = append(tokens, "{"+strings.Join(members, comma)+"}")
		}
		line := `{"tokens"` + colon + "[" + strings.Join(tokens, comma) + "]}"
		if at := r.IntN(len(line)); r.IntN(2) == 0 {
			line = line[:at] + pick("", "", `"`, ",", "0", "}", `\`, " ", "\x01", ".") + line[at+r.IntN(2):]
		}
		var want struct {
			Tokens []struct {
				Form, Tag string
				Start     int
				CharStart int `json:"char_start"`
			}
		}
		valid := json.Unmarshal([]byte(line), &want) == nil && len(want.Tokens) > 0
		for _, token := range want.Tokens {
			valid = valid && token.Form != "" && !strings.ContainsAny(token.Tag, "\t\n\r")
		}
		for s, err := range (Reader{Format: JSONL, Content: Untagged}).Sentences("", strings.NewReader(tagged+line)) {
			if err == nil && s.Line == 1 {
				continue
			}
			if err != nil && strings.Contains(err.Error(), "UTF-8") {
				break
			} else if valid != (err == nil) || valid && len(s.Tokens) != len(want.Tokens) {
				t.Fatalf("%s: got the error %v", line, err)
			}
			for i := 0; valid && i < len(s.Tokens); i++ {
				accepted++
				if s.Tokens[i].Form != want.Tokens[i].Form || s.Tokens[i].Tag != want.Tokens[i].Tag {
					t.Fatalf("%s: got %+v", line, s.Tokens)
				}
			}
		}
	}
	if accepted < 10000 {
		t.Errorf("only %d tokens were compared", accepted)
	}
}
