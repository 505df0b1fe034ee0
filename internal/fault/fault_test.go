package fault

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestExitStatus(t *testing.T) {
	_, missing := os.ReadFile(filepath.Join(t.TempDir(), "absent"))
	for _, tc := range []struct {
		err  error
		want int
	}{
		{nil, 0},
		{ErrReported, 1},
		{Failed("download: %w", missing), 1},
		{fmt.Errorf("wrapped: %w", Usage("no such flag")), 2},
		{missing, 2},
		{Failed("download: %w", context.Canceled), 130},
	} {
		if got := ExitStatus(tc.err); got != tc.want {
			t.Errorf("ExitStatus(%v) = %d, want %d", tc.err, got, tc.want)
		}
	}
}

func TestHintSurvivesWrapping(t *testing.T) {
	err := Failed("pin: %w", Failed("no Python").Hint("Install one."))
	if got := HintOf(err); got != "Install one." {
		t.Errorf("HintOf = %q", got)
	}
}
