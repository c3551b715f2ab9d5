package main

import (
	"bytes"
	"os"
	"path/filepath"
)

// engines checks the two recipes of docs/performance.md against one process.
func (b *bench) engines() {
	_, lines := b.novels()
	want := run(b.hmmtag, "tag", "--from", "lines", lines)
	path := "PATH=" + b.scratch + ":" + filepath.Dir(b.python) + ":" + os.Getenv("PATH")
	heading("Under other engines", "engine", "output")
	for name, got := range map[string][]byte{
		"GNU parallel": run("env", path, "parallel", "--pipepart", "--keep-order", "--block", "500k", "-a", lines, "hmmtag tag --from lines --workers 1"),
		"Spark":        run("env", path, "JAVA_HOME="+filepath.Join(b.peers, "env/lib/jvm"), "SPARK_LOCAL_IP=127.0.0.1", b.python, b.script("spark_pipe.py"), lines),
	} {
		expect(bytes.Equal(got, want), "%s gave other output than one process", name)
		row("%s|the same as one process", name)
	}
}
