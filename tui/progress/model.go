package progress

import (
	"errors"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"

	"originate/internal/event"
	"originate/tui/theme"
)

const (
	livePoll     = 250 * time.Millisecond
	playbackPoll = 80 * time.Millisecond
	// Keys are answered between batches.
	largestBatch = 5000
)

type page int

const (
	overviewPage page = iota // the result, once the run is over
	logPage
	hostsPage
	hintsPage
)

type model struct {
	subject
	width, height int
	frame         int

	page   page
	offset int // of any page but the log
	log    logPane

	asking bool // whether to stop the run
	notice string
	resume bool
	err    error
}

type polled struct {
	events []event.Event
	now    event.Stamp
	more   bool
	err    error
}

type stopRefused struct{ err error }

func newModel(s subject) *model { return &model{subject: s, width: 80, height: 24} }

func (m *model) Init() tea.Cmd { return m.poll(m.interval()) }

func (s subject) interval() time.Duration {
	if s.playback != nil {
		return playbackPoll
	}
	return livePoll
}

func (m *model) poll(after time.Duration) tea.Cmd {
	if m.state.End != nil {
		return nil
	}
	feed := m.feed
	return tea.Tick(after, func(time.Time) tea.Msg {
		var batch polled
		for len(batch.events) < largestBatch {
			e, err := feed.Next()
			if err != nil {
				if batch.now = feed.Now(); !errors.Is(err, io.EOF) {
					batch.err = err
				}
				return batch
			}
			batch.events = append(batch.events, e)
		}
		batch.more = true
		return batch
	})
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		return m, m.press(msg.String())
	case stopRefused:
		m.stopping, m.notice = false, "Could not stop the run: "+msg.err.Error()
	case polled:
		return m, m.take(msg)
	}
	return m, nil
}

func (m *model) take(batch polled) tea.Cmd {
	for _, e := range batch.events {
		m.state.Apply(e)
	}
	m.state.Tick(batch.now)
	if !m.paused() {
		m.frame++
	}
	if m.page == hintsPage && len(m.state.Hints) == 0 {
		m.open(overviewPage)
	}
	switch {
	case batch.err != nil:
		m.err = batch.err
		return tea.Quit
	case m.state.End != nil:
		return m.finish()
	case batch.more:
		return m.poll(0)
	}
	return m.poll(m.interval())
}

// finish closes the view when nothing is left to decide or to read, so that `install && next` goes on.
func (m *model) finish() tea.Cmd {
	m.asking = false
	if m.stopping || m.state.Succeeded() && m.page == overviewPage && m.playback == nil {
		return tea.Quit
	}
	return nil
}

func (m *model) paused() bool {
	if m.playback == nil {
		return false
	}
	_, paused := m.playback.Pace()
	return paused
}

func (m *model) innerWidth() int { return max(m.width-2*theme.Margin, 1) }

// bodyHeight is what the header, a spare row and the footer leave.
func (m *model) bodyHeight() int { return max(m.height-headerHeight-2, 1) }

func (m *model) View() tea.View {
	width, height := m.innerWidth(), m.bodyHeight()
	lines := m.header(width)
	status := ""
	switch {
	case m.page == logPage:
		lines = append(lines, m.log.rows(&m.state.Log, width, height)...)
		status = m.logStatus()
	case m.page == overviewPage && m.state.End == nil:
		lines = append(lines, m.overview(width, height)...)
	default:
		doc := m.document(width)
		lines = append(lines, doc.window(m.offset, height)...)
		status = doc.position(m.offset, height)
	}
	lines = append(lines, make([]string, max(headerHeight+height-len(lines), 0))...)
	return theme.Screen(m.width, m.height, append(lines, m.statusLine(width, status)), m.footer(width))
}
