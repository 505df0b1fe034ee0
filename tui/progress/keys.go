package progress

import (
	"math"

	tea "charm.land/bubbletea/v2"

	"originate/internal/text"
	"originate/tui/theme"
)

func (m *model) press(key string) tea.Cmd {
	m.notice = ""
	if m.asking {
		return m.answer(key)
	}
	live := m.state.End == nil && m.playback == nil
	switch key {
	case "l":
		m.toggle(logPage)
	case "h":
		m.toggle(hostsPage)
	case "c":
		if len(m.state.Hints) > 0 {
			m.toggle(hintsPage)
		}
	case "esc":
		m.open(overviewPage)
	case "ctrl+c":
		if m.asking = live && !m.stopping; !m.asking {
			return tea.Quit
		}
	case "ctrl+z":
		return tea.Suspend
	case "d", "q":
		return tea.Quit
	case "enter":
		if m.state.End != nil {
			return tea.Quit
		}
	case "r":
		if m.resume = m.resumable(); m.resume {
			return tea.Quit
		}
	default:
		m.steer(key)
		m.scroll(key)
	}
	return nil
}

// answer takes only y for a yes, so that a second Ctrl+C by reflex does not end an hour's work.
func (m *model) answer(key string) tea.Cmd {
	switch key {
	case "y", "Y":
		m.asking, m.stopping = false, true
		stop := m.stop
		return func() tea.Msg {
			if err := stop(); err != nil {
				return stopRefused{err}
			}
			return nil
		}
	case "n", "N", "esc", "enter":
		m.asking = false
	case "d":
		return tea.Quit
	}
	return nil
}

func (s subject) resumable() bool {
	return s.record != nil && s.state.End != nil && s.state.End.Resumable
}

func (m *model) toggle(p page) {
	if m.page == p {
		p = overviewPage
	}
	m.open(p)
}

func (m *model) open(p page) { m.page, m.offset, m.log = p, 0, logPane{} }

func (m *model) steer(key string) {
	if m.playback == nil {
		return
	}
	speed, paused := m.playback.Pace()
	switch key {
	case "space", "p":
		m.playback.SetPace(speed, !paused)
	case "+", "=", "right":
		m.playback.SetPace(speed*2, paused)
	case "-", "left":
		m.playback.SetPace(speed/2, paused)
	}
}

func (m *model) scroll(key string) {
	const allTheWay = math.MaxInt32
	height := m.bodyHeight()
	by := map[string]int{
		"up": -1, "k": -1, "pgup": -height, "home": -allTheWay, "g": -allTheWay,
		"down": 1, "j": 1, "pgdown": height, "end": allTheWay, "G": allTheWay,
	}[key]
	switch {
	case by == 0:
	case m.page == logPage:
		m.log.scroll(&m.state.Log, by, m.innerWidth(), height)
	case m.page != overviewPage || m.state.End != nil:
		doc := m.document(m.innerWidth())
		m.offset = doc.clamp(doc.clamp(m.offset, height)+by, height)
	}
}

func (m *model) footer(width int) string {
	var hints []theme.Hint
	add := func(when bool, key, does string) {
		if when {
			hints = append(hints, theme.Hint{Key: key, Does: does})
		}
	}
	if m.asking {
		add(true, "y", "stop the run")
		add(true, "n", "keep going")
		add(true, "d", "detach and let it run")
		return theme.Hints(width, hints...)
	}
	going, overview := m.state.End == nil, m.page == overviewPage
	live, playing := going && m.playback == nil, going && m.playback != nil
	add(m.resumable(), "r", "resume")
	add(!overview, "esc", "back")
	add(m.page != logPage, "l", "log")
	add(m.page != hostsPage, "h", "hosts")
	add(overview && len(m.state.Hints) > 0, "c", "causes")
	add(playing && !m.paused(), "space", "pause")
	add(playing && m.paused(), "space", "play")
	add(playing, "+ -", "speed")
	add(live, "d", "detach")
	add(live && !m.stopping, "ctrl+c", "stop")
	add(!live, "q", "quit")
	return theme.Hints(width, hints...)
}

// statusLine is the row above the footer: a question, a notice, or else the page's position.
func (m *model) statusLine(width int, position string) string {
	switch {
	case m.asking:
		return theme.Warn.Bold(true).Render("Stop the run? Ansible ends at once, and the hosts stay as they are now.")
	case m.notice != "":
		return theme.Bad.Render(text.Line(m.notice))
	case m.stopping:
		return theme.Warn.Render("Stopping: waiting for Ansible and its children to end.")
	case position == "":
		return ""
	}
	return theme.Spread(width, "", theme.Muted.Render(position))
}
