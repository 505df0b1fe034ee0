package main

import (
	"bytes"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"originate/internal/testenv"
	"originate/inventory/inventorytest"
)

// measure runs the binary, and reports its CPU time and largest resident size beside the wall time.
// Linux counts the parent's size at the fork too, so the benchmarks keep their own memory small.
func measure(b *testing.B, stdout io.Writer, args ...string) {
	binary := testenv.Binary(b)
	var cpu float64
	var peak int64
	for b.Loop() {
		var stderr bytes.Buffer
		cmd := exec.Command(binary, args...)
		cmd.Stdout, cmd.Stderr = stdout, &stderr
		// check finds errors in these inventories, which are no clusters.
		if err := cmd.Run(); err != nil && (args[0] != "check" || cmd.ProcessState.ExitCode() != 1) {
			b.Fatalf("%v\n%s", err, &stderr)
		}
		cpu += (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
		peak = max(peak, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	}
	if runtime.GOOS != "darwin" { // which alone counts in bytes
		peak <<= 10
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "wall-s")
	b.ReportMetric(cpu/float64(b.N), "cpu-s")
	b.ReportMetric(float64(peak>>20), "peak-MB")
}

// BenchmarkRefuse has check refuse each kind of inventory that is past a limit.
func BenchmarkRefuse(b *testing.B) {
	for _, shape := range inventorytest.PastALimit() {
		b.Run(shape.Name, func(b *testing.B) {
			var out strings.Builder
			measure(b, &out, "check", "--json", shape.Write(b))
			if !strings.Contains(out.String(), `"inventory-too-large"`) {
				b.Errorf("not refused: %.300s", out.String())
			}
		})
	}
}

func BenchmarkHundredThousandHosts(b *testing.B) {
	measureCommands(b, inventorytest.HundredThousandHosts())
}

func BenchmarkWithinTheLimits(b *testing.B) { measureCommands(b, inventorytest.WithinTheLimits()) }

// measureCommands runs each command that works through a whole inventory.
func measureCommands(b *testing.B, shapes []inventorytest.Large) {
	for _, shape := range shapes {
		b.Run(shape.Name, func(b *testing.B) {
			path := shape.Write(b)
			for _, command := range []string{"check", "show", "show --json", "export --format=ini", "export --format=yaml", "export --format=bundle"} {
				b.Run(command, func(b *testing.B) { measure(b, nil, append(strings.Fields(command), path)...) })
			}
		})
	}
}
