package toolchain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

var stallTimeout = time.Minute

// download hands the body to read, reports each megabyte, and gives up on a server that falls silent.
func (c *Cache) download(ctx context.Context, url string, read func(io.Reader) error) error {
	stalled := errors.New("the server stopped answering")
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(stallTimeout, func() { cancel(stalled) })
	defer watchdog.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err == nil {
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s answered %s", request.URL.Redacted(), response.Status)
		}
		err = read(io.TeeReader(response.Body, &meter{cache: c, watchdog: watchdog}))
	}
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

type meter struct {
	cache    *Cache
	watchdog *time.Timer
	total    int
}

func (m *meter) Write(p []byte) (int, error) {
	m.watchdog.Reset(stallTimeout)
	before := m.total >> 20
	if m.total += len(p); m.total>>20 > before {
		m.cache.say(fmt.Sprintf("%d MB", m.total>>20))
	}
	return len(p), nil
}
