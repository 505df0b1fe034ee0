package check

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"originate/pinning"
)

var mixes = flag.Int("mixes", 400, "how many inventories TestMixedMistakes tries")

// TestMixedMistakes piles up the cases' changes, and gives variables each other's values.
func TestMixedMistakes(t *testing.T) {
	var changes, values []string
	for _, c := range readCases(t) {
		for _, change := range c.changes {
			changes = append(changes, change)
			if _, value, ok := strings.Cut(change, "="); ok && !strings.Contains(change, "=>") {
				values = append(values, value)
			}
		}
	}
	values = append(values, "None", "[]", "{}", "0", "[1]", "[{}]", "[[]]", "[{'name': '', 'labels': []}]", "é")
	random := rand.New(rand.NewPCG(3, 11))
	for range *mixes {
		text := sound(t, pinning.Releases()[random.IntN(len(pinning.Releases()))].Name)
		for range 1 + random.IntN(8) {
			change := changes[random.IntN(len(changes))]
			if old, replacement, ok := strings.Cut(change, " => "); ok {
				text = strings.Replace(text, old, replacement, 1)
			} else if name, _, ok := strings.Cut(change, "="); ok && random.IntN(2) == 0 {
				text += name + "=" + values[random.IntN(len(values))] + "\n"
			} else {
				text += change + "\n"
			}
		}
		mended := mendText(t, text)
		if again := mendText(t, mended); again != mended {
			t.Fatalf("mending does not settle:\n%s\nthen:\n%s", mended, again)
		}
		if !checkText(text, Options{}).Cluster.Inventory.Refused() && checkText(mended, Options{}).Cluster.Inventory.Refused() {
			t.Fatalf("mending broke:\n%s\ninto:\n%s", text, mended)
		}
	}
}
