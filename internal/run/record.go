// Package run carries out playbooks and keeps a record of each run in the cluster folder.
package run

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"originate/internal/fault"
)

const (
	runsDir    = "runs"
	eventsFile = "events.jsonl"
	logFile    = "ansible.log"
)

// Record is the folder runs/<id> of one run.
type Record struct {
	Dir string
}

// ID names the run within its cluster. Later runs sort later.
func (r Record) ID() string { return filepath.Base(r.Dir) }

// Cluster is the cluster folder that the run belongs to.
func (r Record) Cluster() string { return filepath.Join(r.Dir, "..", "..") }

// EventsPath is the run's events.jsonl.
func (r Record) EventsPath() string { return filepath.Join(r.Dir, eventsFile) }

// LogPath is what Ansible printed, redacted.
func (r Record) LogPath() string { return filepath.Join(r.Dir, logFile) }

// List returns a cluster folder's runs, oldest first.
func List(cluster string) ([]Record, error) {
	entries, err := os.ReadDir(filepath.Join(cluster, runsDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var records []Record
	for _, entry := range entries {
		if record := (Record{filepath.Join(cluster, runsDir, entry.Name())}); record.exists() {
			records = append(records, record)
		}
	}
	return records, err
}

// Latest returns a cluster folder's newest run.
func Latest(cluster string) (Record, error) {
	records, err := List(cluster)
	if err != nil {
		return Record{}, err
	}
	if len(records) == 0 {
		return Record{}, fault.Usage("%s has no runs yet", cluster).Hint("Start one with 'originate install %s'.", cluster)
	}
	return records[len(records)-1], nil
}

// Open finds a run from its folder, its events.jsonl, CLUSTER/ID, or a cluster folder (the newest run).
func Open(name string) (Record, error) {
	name = filepath.Clean(name)
	candidates := []Record{{name}, {filepath.Join(filepath.Dir(name), runsDir, filepath.Base(name))}}
	if filepath.Base(name) == eventsFile {
		candidates = append(candidates, Record{filepath.Dir(name)})
	}
	if i := slices.IndexFunc(candidates, Record.exists); i >= 0 {
		return candidates[i], nil
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return Latest(name)
	}
	return Record{}, fault.Usage("%s is not a run", name).Hint("List the runs with 'originate runs DIR', then name one as DIR/runs/ID.")
}

func (r Record) exists() bool {
	_, err := os.Stat(r.EventsPath())
	return err == nil
}

// newRecord makes the folder of a new run, which only its owner can read.
func newRecord(cluster string) (Record, error) {
	earlier, err := List(cluster)
	if err != nil {
		return Record{}, err
	}
	if err := os.MkdirAll(filepath.Join(cluster, runsDir), 0o700); err != nil {
		return Record{}, err
	}
	// The number keeps the order when the clock is set back.
	number := 0
	if len(earlier) > 0 {
		_, _ = fmt.Sscanf(earlier[len(earlier)-1].ID(), "%d-", &number)
	}
	for {
		number++
		record := Record{filepath.Join(cluster, runsDir, fmt.Sprintf("%04d-%s", number, time.Now().Format("20060102-1504")))}
		if err := os.Mkdir(record.Dir, 0o700); !errors.Is(err, fs.ErrExist) {
			return record, err
		}
	}
}
