package progress

import (
	"io"
	"sync"
	"time"

	"originate/internal/event"
)

// The speeds at which a recording can be played.
const (
	SlowestSpeed = 0.1
	FastestSpeed = 100_000
)

// Playback is a Feed that plays a finished run again. It is safe to steer while it is being read.
type Playback struct {
	recording Feed
	ahead     *event.Event // read, and not yet due

	mu       sync.Mutex
	speed    float64
	paused   bool
	position event.Stamp // in the run, at the time since
	since    time.Time   // zero until the first event is read
}

// Play starts a recording at speed times the pace at which it was made.
func Play(recording io.Reader, speed float64) *Playback {
	return &Playback{recording: Tail(recording, func() bool { return false }), speed: speed}
}

// Next returns the next event once it is due.
func (p *Playback) Next() (event.Event, error) {
	if p.ahead == nil {
		e, err := p.recording.Next()
		if err != nil {
			return e, err
		}
		p.ahead = &e
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.since.IsZero() {
		p.position, p.since = p.ahead.At, time.Now()
	}
	if p.ahead.At > p.now() {
		return event.Event{}, io.EOF
	}
	e := *p.ahead
	p.ahead = nil
	return e, nil
}

// Now is how far the recording has been played.
func (p *Playback) Now() event.Stamp {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.now()
}

func (p *Playback) now() event.Stamp {
	if p.paused || p.since.IsZero() {
		return p.position
	}
	return p.position + event.Stamp(time.Since(p.since).Seconds()*p.speed*1000)
}

// Pace returns the speed, and whether the recording stands still.
func (p *Playback) Pace() (speed float64, paused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.speed, p.paused
}

// SetPace changes the speed or pauses, from the present position.
func (p *Playback) SetPace(speed float64, paused bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.since.IsZero() {
		p.position, p.since = p.now(), time.Now()
	}
	p.speed, p.paused = min(max(speed, SlowestSpeed), FastestSpeed), paused
}
