package main

import (
	"bytes"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func expect(ok bool, fault string, args ...any) {
	if !ok {
		log.Fatalf(fault, args...)
	}
}

func read(path string) []byte { return must(os.ReadFile(path)) }

func write(path string, data []byte) string {
	must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	must(0, os.WriteFile(path, data, 0o666))
	return path
}

func number(output []byte) float64 {
	return must(strconv.ParseFloat(strings.TrimSpace(string(output)), 64))
}

// run returns what a command prints.
func run(command ...string) []byte {
	var stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	expect(err == nil, "%s: %v\n%s", strings.Join(command, " "), err, &stderr)
	return output
}

func onOneCore(command ...string) []string { return append([]string{"taskset", "-c", "0"}, command...) }

// seconds returns the median time of a whole process that writes to b.output(),
// over at least five runs and one second.
func (b *bench) seconds(command ...string) float64 {
	var times []float64
	for total := 0.0; len(times) < 5 || total < 1; total += times[len(times)-1] {
		os.Remove(b.output())
		out := must(os.Create(b.output()))
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Stdout = out
		start := time.Now()
		err := cmd.Run()
		times = append(times, time.Since(start).Seconds())
		out.Close()
		expect(err == nil, "%s: %v", strings.Join(command, " "), err)
	}
	slices.Sort(times)
	return times[len(times)/2]
}

func (b *bench) output() string { return b.temp("output") }

// usage returns the seconds and the peak megabytes of one run.
func (b *bench) usage(command ...string) (seconds, megabytes float64) {
	start := time.Now()
	run(append([]string{"sh", "-c", `exec "$@" >"$0"`, b.output(), b.tool("time"), "-f", "%M", "-o", b.temp("usage")}, command...)...)
	return time.Since(start).Seconds(), number(read(b.temp("usage"))) * 1024 / 1e6
}
