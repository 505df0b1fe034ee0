package main

import (
	"testing"
	"time"

	"originate/internal/termtest"
	"originate/internal/testenv"
)

// BenchmarkWizardFirstFrame times the binary from its start to the first question on the screen.
func BenchmarkWizardFirstFrame(b *testing.B) {
	binary, dir := testenv.Binary(b), b.TempDir()
	for b.Loop() {
		term := termtest.Start(b, inHome(dir, binary), 140, 40)
		term.WaitFor("Highly available")
		b.StopTimer()
		term.Send(termtest.Esc)
		term.ExitStatus()
		b.StartTimer()
	}
}

// BenchmarkWizardKeyToFrame times a key from the terminal back to the screen, with 1,000 hosts and the inventory pane open.
func BenchmarkWizardKeyToFrame(b *testing.B) {
	term := termtest.Start(b, inHome(b.TempDir(), testenv.Binary(b)), 140, 40)
	term.WaitFor("All-in-one")
	term.Send(termtest.Down, termtest.Enter, termtest.Enter, "m.example.test n[1:998].example.test last")
	term.WaitFor("998 hosts")
	var slowest time.Duration
	for i := 0; b.Loop(); i++ {
		turn, began := [][2]string{{"x", "test lastx"}, {termtest.Backspace, "test last "}}[i%2], time.Now()
		term.Send(turn[0])
		term.WaitFor(turn[1])
		slowest = max(slowest, time.Since(began))
	}
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
}
