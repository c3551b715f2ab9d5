package textio

// AppendSlice appends text[start:end]. For a word, one move of a fixed size takes half
// the time of a copy that must first tell its length.
func AppendSlice(dst []byte, text string, start, end int) []byte {
	const size = 16
	if end-start <= size && start+size <= len(text) {
		return append(dst, text[start:start+size]...)[:len(dst)+end-start]
	}
	return append(dst, text[start:end]...)
}
