//go:build !linux

package lab

import "errors"

func (m *machine) inNetwork(func() error) error { return errors.ErrUnsupported }
