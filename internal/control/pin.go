package control

import (
	"context"
	"os"
	"path/filepath"

	"originate/pinning/toolchain"
)

// PinOptions are the choices of `originate pin`.
type PinOptions struct {
	// Playbooks replaces the folder's source, and is recorded there once it has yielded playbooks.
	Playbooks   string
	AnsibleOnly bool
	// AnsiblePlaybook names a program to use instead of the pinned environment.
	AnsiblePlaybook string
}

// Pin completes the folder, obtains the playbooks and the environment, and hands both to Gate.
// The playbooks come first, since a wrong source shows sooner than a build ends.
func (s *Setup) Pin(ctx context.Context, cache *toolchain.Cache, options PinOptions) (err error) {
	if err := cache.Validate(s.Request); err != nil {
		return err
	}
	if err := s.Folder.Complete(s.Gate.Release); err != nil {
		return err
	}
	if err := s.checkOut(ctx, cache, options); err != nil {
		return err
	}
	if options.AnsiblePlaybook != "" {
		s.Gate.Environment, err = toolchain.Describe(ctx, options.AnsiblePlaybook)
	} else {
		s.Gate.Environment, err = cache.Environment(ctx, s.Request)
	}
	return err
}

func (s *Setup) checkOut(ctx context.Context, cache *toolchain.Cache, options PinOptions) (err error) {
	// The source that the folder has already may be gone by now, as long as the cache has the commit.
	if path, _ := filepath.Abs(options.Playbooks); path == s.Source.Location {
		options.Playbooks = ""
	}
	if options.Playbooks != "" {
		// The cache may hold the commit already, and would then never look at a mistyped source.
		s.Source.Location = absolute(options.Playbooks)
		if err := s.Source.Validate(); err != nil {
			return err
		}
	}
	if !options.AnsibleOnly {
		s.Gate.Checkout, err = cache.Checkout(ctx, s.Gate.Release, s.Source)
	}
	if err != nil || options.Playbooks == "" || s.Gate.Pins().HasErrors() {
		return err
	}
	return s.Folder.SetPlaybooks(s.Source.Location, s.Gate.Release)
}

// absolute leaves a URL as it is.
func absolute(location string) string {
	if _, err := os.Stat(location); err == nil {
		location, _ = filepath.Abs(location)
	}
	return location
}
