package progress

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"originate/internal/event"
	"originate/internal/run"
	"originate/internal/text"
)

// What a listing says of a run that has no outcome.
const (
	stillRunning = "running"
	unreadable   = "unreadable"
)

// Summary is one run in a listing.
type Summary struct {
	ID      string    `json:"id"`
	Path    string    `json:"path"`
	Job     event.Job `json:"job,omitempty"`
	Release string    `json:"release,omitempty"`
	Started time.Time `json:"started,omitzero"`
	Seconds int       `json:"seconds"`
	Status  string    `json:"status"`
	// Phase is where a run stands, unless it succeeded.
	Phase     string `json:"phase,omitempty"`
	Reason    string `json:"reason,omitempty"`
	Resumes   string `json:"resumes,omitempty"`
	Resumable bool   `json:"resumable,omitempty"`
}

// Listing is a cluster's runs, oldest first.
type Listing []Summary

// List summarizes a cluster folder's runs. One that cannot be read is listed as such.
func List(cluster string) (Listing, error) {
	records, err := run.List(cluster)
	listing := make(Listing, len(records))
	for i, record := range records {
		listing[i] = summarize(record)
	}
	return listing, err
}

func summarize(record run.Record) Summary {
	summary := Summary{ID: record.ID(), Path: record.Dir, Status: stillRunning}
	s, err := Load(record)
	if err != nil {
		summary.Status, summary.Reason = unreadable, err.Error()
		return summary
	}
	summary.Job, summary.Release, summary.Resumes, summary.Seconds = s.Run.Job, s.Run.Release, s.Run.Resumes, int(s.Elapsed().Seconds())
	if s.Started != 0 {
		summary.Started = s.Started.Time().Truncate(time.Second)
	}
	if s.End != nil {
		summary.Status, summary.Reason, summary.Resumable = string(s.End.Outcome), s.End.Reason, s.End.Resumable
	}
	if p, ok := s.Standing(); ok {
		summary.Phase = p.Title
	}
	return summary
}

// WriteJSON prints the listing for scripts.
func (l Listing) WriteJSON(w io.Writer) error {
	enc := json.NewEncoder(w)
	enc.SetIndent("", "  ")
	return enc.Encode(struct {
		Runs Listing `json:"runs"`
	}{l})
}

// WriteTable prints a row for each run, and nothing if there are none.
func (l Listing) WriteTable(w io.Writer) error {
	if len(l) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RUN\tJOB\tSTARTED\tTOOK\tSTATUS")
	for _, r := range l {
		started, status := "-", r.Status
		if !r.Started.IsZero() {
			started = r.Started.Format("2006-01-02 15:04")
		}
		if r.Status == unreadable {
			status += ": " + r.Reason
		} else if r.Phase != "" {
			status += " in " + r.Phase
		}
		took := text.Clock(time.Duration(r.Seconds) * time.Second)
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", text.Line(r.ID), cmp.Or(r.Job, "-"), started, took, text.Line(status))
	}
	return table.Flush()
}
