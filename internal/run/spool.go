package run

import (
	"errors"
	"os"
)

// largestBacklog bounds the memory that a disk which stays full can cost.
const largestBacklog = 64 << 20

// spool appends to a file, and keeps what could not be written for the next try.
// A line that was cut short is continued where it stopped, so none is torn.
type spool struct {
	file    *os.File
	backlog []byte
}

func (s *spool) open(path string) (err error) {
	s.file, err = os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	return err
}

func (s *spool) add(line []byte) {
	if len(s.backlog) < largestBacklog {
		s.backlog = append(s.backlog, line...)
	}
}

func (s *spool) flush() error {
	written, err := s.file.Write(s.backlog)
	s.backlog = s.backlog[written:]
	return err
}

func (s *spool) close() error {
	return errors.Join(s.flush(), s.file.Sync(), s.file.Close())
}
