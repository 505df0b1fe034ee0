package pinning

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestTheManualListsTheCatalogue(t *testing.T) {
	manual, err := os.ReadFile("../docs/versions.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range Releases() {
		v := r.Versions(Origin)
		row := fmt.Sprintf("| %s | %s | `%s` | `%s` | `%s` | %s | %s |", r.Name, r.Playbooks.Tag, v.Series.Value, v.Package.Value, v.Tag.Value,
			r.Ansible, r.Pin().PythonList())
		if !strings.Contains(string(manual), row) {
			t.Errorf("docs/versions.md lacks %s", row)
		}
	}
}
