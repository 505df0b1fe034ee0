package grid

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"originate/internal/preflight"
	"originate/tui/theme"
)

type model struct {
	rows          <-chan preflight.Row
	table         table
	width, height int
	ticks         int
	ended         bool
}

type (
	tick    struct{}
	arrived struct {
		rows []preflight.Row
		last bool
	}
)

func newModel(rows <-chan preflight.Row) *model { return &model{rows: rows, width: 80, height: 24} }

func (m *model) Init() tea.Cmd { return tea.Batch(m.receive, nextTick()) }

func nextTick() tea.Cmd {
	return tea.Tick(100*time.Millisecond, func(time.Time) tea.Msg { return tick{} })
}

// receive takes all that is waiting, so that a thousand hosts do not cost a thousand frames.
func (m *model) receive() tea.Msg {
	var batch arrived
	for row := range m.rows {
		if batch.rows = append(batch.rows, row); len(m.rows) == 0 {
			return batch
		}
	}
	batch.last = true
	return batch
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if msg.Width > 0 {
			m.width, m.height = msg.Width, msg.Height
		}
	case tea.KeyPressMsg:
		if msg.String() == "ctrl+c" {
			m.ended = true
			return m, tea.Quit
		}
	case tick:
		m.ticks++
		return m, nextTick()
	case arrived:
		for _, row := range msg.rows {
			m.table.put(row)
		}
		if m.ended = msg.last; m.ended {
			return m, tea.Quit
		}
		return m, m.receive
	}
	return m, nil
}

// View is empty at the end, when Run prints the grid as ordinary output.
func (m *model) View() tea.View {
	if m.ended {
		return tea.NewView("")
	}
	return tea.NewView(theme.Printable(m.table.render(m.width, m.height, theme.Spinner(m.ticks))))
}
