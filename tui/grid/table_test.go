package grid

import (
	"fmt"
	"strings"
	"testing"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"originate/internal/preflight"
)

func passed(host string) preflight.Row {
	row := preflight.Row{Host: host, Answered: true}
	for area := range row.Cells {
		row.Cells[area] = preflight.Passed
	}
	return row
}

func TestGridAtEightyColumns(t *testing.T) {
	var grid table
	troubled := passed("master.example.test")
	troubled.Cells[preflight.Size], troubled.Cells[preflight.Names] = preflight.Warned, preflight.Failed
	for _, row := range []preflight.Row{{Host: troubled.Host}, {Host: "node\x1b[2J"}, troubled} {
		grid.put(row)
	}
	want := ` Checking 2 hosts  1 done, ctrl+c stops
                      Login System Size Network Names Packages Images Leftovers
 master.example.test    ✓     ✓     !      ✓      ✗      ✓       ✓        ✓
 node                   *     ·     ·      ·      ·      ·       ·        ·`
	if got := ansi.Strip(grid.render(80, 24, "*")); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestGridFitsAndKeepsFailuresInSight(t *testing.T) {
	var grid table
	for n := range 1000 {
		grid.put(passed(fmt.Sprintf("n%d.a-long-domain-name.example.test", n)))
	}
	failed := passed("n900.a-long-domain-name.example.test")
	failed.Cells[preflight.Images] = preflight.Failed
	grid.put(failed)
	for _, size := range [][2]int{{140, 40}, {80, 24}, {50, 10}, {30, 6}, {1, 6}} {
		shown := grid.render(size[0], size[1], "")
		if lipgloss.Width(shown) > size[0] || lipgloss.Height(shown) >= size[1] || size[0] > 1 && !strings.Contains(shown, "n900") {
			t.Errorf("at %v:\n%s", size, shown)
		}
	}
}
