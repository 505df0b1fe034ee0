package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"golang.org/x/term"

	"originate/internal/diagnose"
	"originate/internal/event"
	"originate/internal/run"
	"originate/internal/text"
	"originate/internal/workspace"
	"originate/inventory"
)

// diagnosed is what came with the events or the log.
type diagnosed struct {
	cluster  string
	logPath  string
	allClear string
}

func readFailure(ctx context.Context, d *diagnose.Diagnoser, name string) (diagnosed, error) {
	if name == "-" {
		if term.IsTerminal(int(os.Stdin.Fd())) {
			fmt.Fprintln(os.Stderr, "Paste the log, then press Enter and Ctrl+D.")
		}
		return readLog(ctx, d, "stdin", os.Stdin)
	}
	record, notARun := run.Open(name)
	if notARun == nil {
		return readRun(d, record)
	}
	file, err := os.Open(name)
	if err != nil {
		return diagnosed{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.IsDir() {
		return diagnosed{}, cmp.Or(err, notARun)
	}
	input, err := readLog(ctx, d, name, file)
	if info.Mode().IsRegular() {
		input.logPath = name
	}
	return input, err
}

// readLog gives way to Ctrl+C, which does not interrupt a read from a terminal or a pipe.
func readLog(ctx context.Context, d *diagnose.Diagnoser, name string, file *os.File) (diagnosed, error) {
	var sawAnsible bool
	done := make(chan error, 1)
	go func() {
		var err error
		sawAnsible, err = d.ReadLog(name, file)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return diagnosed{}, ctx.Err()
	case err := <-done:
		if !sawAnsible {
			return diagnosed{allClear: "No known failure, and no output of Ansible, in " + text.Line(name) + "."}, err
		}
		return diagnosed{allClear: "No failure in " + text.Line(name) + "."}, err
	}
}

func readRun(d *diagnose.Diagnoser, record run.Record) (diagnosed, error) {
	alive := record.Alive()
	events, err := os.Open(record.EventsPath())
	if err != nil {
		return diagnosed{}, err
	}
	defer events.Close()
	state := ""
	err = event.NewReader(events).Each(func(e event.Event) {
		if d.Add(e); e.End != nil {
			state = string(e.End.Outcome)
		}
	})
	if state == "" && !alive {
		d.Add(event.Event{Kind: event.RunEnd, End: &event.End{Outcome: event.Interrupted}})
	}
	input := diagnosed{cluster: record.Cluster(), allClear: text.Line(fmt.Sprintf("No failure in run %s (%s).", record.ID(), cmp.Or(state, "still running")))}
	if _, missing := os.Stat(record.LogPath()); missing == nil {
		input.logPath = record.LogPath()
	}
	return input, err
}

// loadInventory reads the one that was named, or else the run's cluster's if that is still there.
func (in diagnosed) loadInventory(named string) (*inventory.Inventory, error) {
	if named == "" && in.cluster == "" {
		return nil, nil
	}
	target, err := workspace.Resolve(cmp.Or(named, in.cluster))
	if err == nil {
		return target.Load()
	}
	if named == "" {
		return nil, nil
	}
	return nil, err
}
