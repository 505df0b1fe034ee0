package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"originate/internal/testenv"
	"originate/pinning"
	"originate/pinning/toolchain/toolchaintest"
)

// timed runs a command that must end with the status, and returns its wall time.
func timed(b *testing.B, status int, cmd *exec.Cmd) time.Duration {
	b.Helper()
	log, err := os.Create(filepath.Join(b.TempDir(), "output"))
	must(b, err)
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	start := time.Now()
	_ = cmd.Run()
	took := time.Since(start)
	if cmd.ProcessState.ExitCode() != status {
		out, _ := os.ReadFile(log.Name())
		b.Fatalf("%s: %s\n%s", cmd, cmd.ProcessState, out[max(0, len(out)-4000):])
	}
	return took
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds()
}

// peakMB is a finished command's largest resident size. Linux counts the parent's at the fork too,
// so the benchmarks keep their own memory small.
func peakMB(cmd *exec.Cmd) float64 {
	return float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

// generate writes a large file without holding it in memory.
func generate(b *testing.B, path string, fill func(*bufio.Writer)) {
	must(b, os.MkdirAll(filepath.Dir(path), 0o700))
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	must(b, err)
	defer file.Close()
	out := bufio.NewWriter(file)
	fill(out)
	must(b, out.Flush())
}

// BenchmarkCheck sets check, with every rule, beside ansible-inventory, which only parses.
// Each host has a line and variables of its own, which is the slowest way to write an inventory.
func BenchmarkCheck(b *testing.B) {
	const mostForAnsible = 2_000
	binary, ansible := testenv.Binary(b), toolchaintest.Program(b, pinning.Recommended().Ansible, "ansible-inventory")
	for _, hosts := range []int{1, 200, 2_000, 20_000, 100_000} {
		b.Run(fmt.Sprint("hosts=", hosts), func(b *testing.B) {
			dir := filepath.Join(b.TempDir(), "c")
			timed(b, 0, exec.Command(binary, "new", dir, "--all-in-one", "m.example.test", "--set", "osm_cluster_network_cidr=64.0.0.0/8", "--set", "osm_host_subnet_length=6"))
			inventory := filepath.Join(dir, "inventory.ini")
			generate(b, inventory, func(out *bufio.Writer) {
				for i := 1; i < hosts; i++ {
					fmt.Fprintf(out, "n%d.example.test ansible_host=10.%d.%d.%d openshift_node_group_name=node-config-compute rack=\"{'row': %d}\"\n",
						i, i>>16, i>>8&255, i&255, i%40)
				}
			})
			var ours, theirs []time.Duration
			for b.Loop() {
				for range 9 {
					ours = append(ours, timed(b, 0, exec.Command(binary, "check", inventory)))
				}
				for i := 0; i < 3 && hosts <= mostForAnsible; i++ {
					theirs = append(theirs, timed(b, 0, exec.Command(ansible, "-i", inventory, "--list")))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(ours)*1000, "check-ms")
			if theirs != nil {
				b.ReportMetric(median(theirs)*1000, "ansible-ms")
				b.ReportMetric(median(theirs)/median(ours), "times-faster")
			}
		})
	}
}

// BenchmarkDiagnose repeats the output of a real -vvv run to 200 MB, and ends it with a failure.
func BenchmarkDiagnose(b *testing.B) {
	const size = 200_000_000
	r := realRig(b, 1)
	r.create("--all-in-one", r.Hosts[0].Name)
	healthy, err := r.upstreamsWay("-vvv", pinning.Recommended().Entry.Prerequisites).Output()
	must(b, err)
	log := filepath.Join(b.TempDir(), "ansible.log")
	generate(b, log, func(out *bufio.Writer) {
		tasks, _, _ := strings.Cut(string(healthy), "PLAY RECAP")
		for range size/len(tasks) + 1 {
			_, _ = out.WriteString(tasks)
		}
		_, _ = out.WriteString("TASK [openshift_control_plane : Report control plane errors] ***\nfatal: [m]: FAILED! => {\"msg\": \"Control plane pods didn't come up\"}\n")
	})
	b.SetBytes(size)
	for b.Loop() {
		cmd := exec.Command(r.binary, "diagnose", log)
		timed(b, 1, cmd)
		b.ReportMetric(peakMB(cmd), "peak-MB")
	}
}
