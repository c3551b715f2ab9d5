package main

import "errors"

// hints say what to do about the library's errors, which know nothing of flags.
var hints = []struct {
	cause error
	hint  string
}{}

// describe returns the message for an error, with its hint if it has one.
func describe(err error) string {
	for _, h := range hints {
		if errors.Is(err, h.cause) {
			return err.Error() + "; " + h.hint
		}
	}
	return err.Error()
}
