package deepgraphlet

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func commandLine[T any](t *testing.T, arguments ...string) (values []T) {
	lines := strings.Split(output(t, exec.Command(installed(t, "bin/deepgraphlet"), arguments...)), "\n")
	for _, line := range lines[1:] {
		for _, field := range strings.Fields(line)[1:] {
			var value T
			must(fmt.Sscan(field, &value))
			values = append(values, value)
		}
	}
	return values
}

func TestTheCommandLineGivesIdenticalNumbers(t *testing.T) {
	list := tangle(500)
	graph, path := list.graph(), list.file(t)
	model, seed := WithMethod(MethodModel), WithSeed(7)
	wantEqual(t, must(graph.Estimate(background, model, seed)).Values,
		commandLine[float32](t, "estimate", path, "--method", "model", "--seed", "7"))
	wantEqual(t, must(graph.EstimateCounts(background, model, seed)).Values,
		commandLine[float64](t, "estimate", path, "--method", "model", "--seed", "7", "--counts"))
	wantEqual(t, must(graph.Tuples(background, seed)).Values, commandLine[float32](t, "tuples", path, "--seed", "7"))
	wantEqual(t, must(graph.Count(background, Orbits)).Values, commandLine[uint64](t, "count", path, "--of", "orbits"))
	wantEqual(t, output(t, exec.Command(installed(t, "bin/deepgraphlet"), "--version")), "deepgraphlet "+Version())
}

func TestTheWholeHeaderIsBound(t *testing.T) {
	var sources []byte
	for _, path := range append(must(filepath.Glob("*.go")), "array.h") {
		if !strings.HasSuffix(path, "_test.go") {
			sources = append(sources, must(os.ReadFile(path))...)
		}
	}
	comments := regexp.MustCompile(`(?s)/\*.*?\*/`)
	header := comments.ReplaceAllString(string(must(os.ReadFile(installed(t, "include/deepgraphlet.h")))), "")
	names := regexp.MustCompile(`\bdg_\w+\(|DG_(ERROR|METHOD|COUNT|PROPERTY|OF|PARTITIONER|BITS|NOTICE)_\w+`).FindAllString(header, -1)
	wantEqual(t, len(names) > 50, true)
	for _, name := range names {
		if !strings.Contains(string(sources), name) {
			t.Errorf("%s is not bound", strings.TrimSuffix(name, "("))
		}
	}
}

// buildUserProgram builds source in a module of its own, and gives the folder with the program `user`.
func buildUserProgram(t *testing.T, source string) string {
	folder := t.TempDir()
	writeFile(t, folder, "main.go", source)
	writeFile(t, folder, "go.mod", fmt.Sprintf(
		"module user\ngo 1.19\nrequire deepgraphlet v0.0.0\nreplace deepgraphlet => %q\n", must(os.Getwd())))
	// With -race, this reuses the standard library that was compiled for the tests.
	build := exec.Command("go", "build", "-race", "-buildvcs=false")
	build.Dir = folder
	output(t, build)
	return folder
}

func TestAnotherModuleRunsTheModelWithNoEnvironment(t *testing.T) {
	folder := buildUserProgram(t, contents("example/main.go"))
	list := tangle(300)
	want := must(list.graph().Estimate(background, WithMethod(MethodModel)))
	for _, arguments := range [][]string{{}, {list.file(t)}} {
		user := exec.Command(filepath.Join(folder, "user"), arguments...)
		user.Dir, user.Env = folder, []string{}
		lines := strings.Split(output(t, user), "\n")
		wantEqual(t, len(lines), 6)
		if len(arguments) > 0 {
			wantEqual(t, lines[:2], []string{want.Report.Summary, fmt.Sprintf("0\t%.3f", want.Row(0))})
		}
	}
}
