package progress

import (
	"os"
	"slices"

	"originate/internal/event"
	"originate/internal/run"
)

// How many earlier runs an estimate learns from.
const remembered = 5

// Learn reads how long phases took in the runs before record that did the same job.
// An estimate can do without them, so those that cannot be read are left out.
func Learn(record run.Record) History {
	history := History{}
	this := describe(record)
	records, _ := run.List(record.Cluster())
	learned := 0
	for _, earlier := range slices.Backward(records) {
		if this == nil || learned == remembered {
			break
		}
		if earlier.ID() >= record.ID() {
			continue
		}
		if that := describe(earlier); that != nil && that.Job == this.Job && that.Fast == this.Fast {
			history.learn(earlier)
			learned++
		}
	}
	return history
}

func describe(record run.Record) *event.Run {
	file, err := os.Open(record.EventsPath())
	if err != nil {
		return nil
	}
	defer file.Close()
	first, _ := event.NewReader(file).Next()
	return first.Run
}

// learn adds the phases that completed in an earlier run, unless a later one has told of them.
func (h History) learn(earlier run.Record) {
	file, err := os.Open(earlier.EventsPath())
	if err != nil {
		return
	}
	defer file.Close()
	events, s := event.NewReader(file), New(nil)
	events.Only(event.RunStart, event.PhaseStart, event.PhaseEnd)
	_ = events.Each(s.Apply)
	for _, p := range s.Phases {
		if _, known := h[p.Key]; !known && p.State == Done {
			h[p.Key] = s.Took(p)
		}
	}
}

// Load folds all that a run has recorded so far.
func Load(record run.Record) (*State, error) {
	file, err := os.Open(record.EventsPath())
	if err != nil {
		return nil, err
	}
	defer file.Close()
	feed, s := Tail(file, record.Alive), New(nil)
	err = Drain(feed, s.Apply)
	s.Tick(feed.Now())
	return s, err
}
