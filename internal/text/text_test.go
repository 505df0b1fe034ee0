package text

import (
	"testing"
	"time"
)

func TestBlock(t *testing.T) {
	for in, want := range map[string]string{
		"plain\ttext\nhere ✓":      "plain\ttext\nhere ✓",
		"\x1b[31mred\x1b[0m":       "red",
		"a\x1b]52;c;ZXZpbA==\ab":   "ab",
		"over\rwrite\b":            "overwrite",
		"eight\x9b2Jbit":           "eight\ufffd2Jbit",
		"turned\u202earound\u0085": "turnedaround",
	} {
		if got := Block(in); got != want {
			t.Errorf("Block(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestClock(t *testing.T) {
	for d, want := range map[time.Duration]string{
		-time.Second: "0:00", 26 * time.Second: "0:26", 842 * time.Second: "14:02", 3723 * time.Second: "1:02:03",
	} {
		if got := Clock(d); got != want {
			t.Errorf("Clock(%v) = %q, want %q", d, got, want)
		}
	}
}
