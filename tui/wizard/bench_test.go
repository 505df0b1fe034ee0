package wizard

import (
	"testing"

	tea "charm.land/bubbletea/v2"
)

// BenchmarkKeyPress times the UI's thread from a key to its frame, with 1,000 hosts and the inventory pane open.
func BenchmarkKeyPress(b *testing.B) {
	typing := []tea.KeyPressMsg{{Code: 'x', Text: "x"}, namedKeys["backspace"]}
	moving := []tea.KeyPressMsg{namedKeys["down"], namedKeys["up"]}
	for _, page := range []struct {
		name string
		open func(*driver)
		keys []tea.KeyPressMsg
	}{
		{"review", func(*driver) {}, moving},
		{"host-table", func(d *driver) { d.choose("Hosts").keys("pgdown") }, moving},
		{"host-list", func(d *driver) { d.keys("esc", "esc") }, typing},
		{"names", func(d *driver) { d.choose("Names").keys("enter") }, typing},
		{"variables", func(d *driver) { d.choose("Other variables").keys("o") }, typing},
	} {
		b.Run(page.name, func(b *testing.B) {
			d := start(b).resize(140, 40).toReview(2, "master[1:3].example.test lb.example.test node[1:996].example.test")
			page.open(d)
			for i := 0; b.Loop(); i++ {
				d.Update(page.keys[i%2])
				d.View()
			}
		})
	}
}
