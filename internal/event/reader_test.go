package event_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"originate/internal/event"
	"originate/internal/fault"
)

const (
	first  = `{"at":1,"kind":"task","name":"first"}` + "\n"
	second = `{"at":2,"kind":"task","name":"second"}` + "\n"
)

func names(t *testing.T, r *event.Reader) []string {
	t.Helper()
	var got []string
	if err := r.Each(func(e event.Event) { got = append(got, e.Name) }); err != nil {
		t.Fatal(err)
	}
	return got
}

func TestDamageLosesNoOtherEvent(t *testing.T) {
	for name, damage := range map[string]string{
		"blank":              "\n",
		"not JSON":           "Traceback\n",
		"unknown kind":       `{"at":1,"kind":"weather"}` + "\n",
		"wrong type":         `{"at":"noon","kind":"task"}` + "\n",
		"start with no run":  `{"at":1,"kind":"run"}` + "\n",
		"end with no end":    `{"at":1,"kind":"end"}` + "\n",
		"torn":               `{"at":1,"kind":"ta` + "\n",
		"torn, no newline":   `{"at":1,"kind":"task","name":"to`,
		"zeroed by a crash":  strings.Repeat("\x00", 4096),
		"past the limit":     `{"at":1,"kind":"task","name":"` + strings.Repeat("x", event.MaxLine) + `"}` + "\n",
		"nested without end": `{"x":` + strings.Repeat("[", event.MaxLine/2) + "\n",
	} {
		t.Run(name, func(t *testing.T) {
			got := names(t, event.NewReader(strings.NewReader(first+damage+second+`{"at":3,"ki`)))
			if !slices.Equal(got, []string{"first", "second"}) {
				t.Errorf("read %.40q", got)
			}
		})
	}
}

func TestFollowsAStreamCutAtAnyByte(t *testing.T) {
	long := strings.Repeat("y", 100_000)
	stream := first + `{"at":1,"kind":"task","name":"` + long + `"}` + "\r\n" + second
	for _, step := range []int{1, 7, 4096, 65_536, 70_000} {
		var file bytes.Buffer
		var got []string
		reader := event.NewReader(&file)
		for chunk := range slices.Chunk([]byte(stream), step) {
			file.Write(chunk)
			got = append(got, names(t, reader)...)
		}
		if !slices.Equal(got, []string{"first", long, "second"}) {
			t.Errorf("in steps of %d, read %.20q", step, got)
		}
	}
}

func TestRefusesANewerFormat(t *testing.T) {
	for _, line := range []string{
		`{"at":1,"kind":"run","run":{"format":2}}`,
		`{"at":"noon","kind":"begin","run":{"format":2,"hosts":{}}}`,
	} {
		_, err := event.NewReader(strings.NewReader(line + "\n" + first)).Next()
		if err == nil || !strings.Contains(err.Error(), "format 2") || fault.HintOf(err) == "" {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

// Whatever precedes it, an event on a line of its own is read as encoding/json wrote it.
func FuzzReader(f *testing.F) {
	f.Add([]byte(first), "plain")
	f.Add([]byte(`{"at":1,"kind":"run","run":{"phases":[{"typical":1e3}]}}`), "\x1b[2J\u2028\"{\"at\":")
	f.Add([]byte(`{"kind":"hint","findings":[{"evidence":["\ud800"]}],"x":[{}]`), "")
	f.Fuzz(func(t *testing.T, before []byte, message string) {
		want := event.Event{At: 5, Kind: event.Result, Message: strings.ToValidUTF8(message, "?")}
		line, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		var last event.Event
		stream := slices.Concat(before, []byte("\n"), line, []byte("\n"))
		if err := event.NewReader(bytes.NewReader(stream)).Each(func(e event.Event) { last = e }); err != nil {
			if !strings.Contains(err.Error(), "recorded in format") {
				t.Fatal(err)
			}
		} else if diff := cmp.Diff(want, last); diff != "" {
			t.Error(diff)
		}
	})
}

func BenchmarkReader(b *testing.B) {
	const line = `{"at":1798894371000,"kind":"result","host":"node17.example.com","status":"skipped"}` + "\n"
	stream := strings.Repeat(line, 500_000)
	b.SetBytes(int64(len(stream)))
	for b.Loop() {
		if err := event.NewReader(strings.NewReader(stream)).Each(func(event.Event) {}); err != nil {
			b.Fatal(err)
		}
	}
}
