package preflight

import (
	"fmt"
	"strings"

	"originate/internal/remote"
	"originate/internal/text"
)

// NewKeys are the keys that hosts present.
type NewKeys []newKey

type newKey struct {
	host string
	remote.HostKey
}

// String lists the fingerprints for people.
func (keys NewKeys) String() string {
	var out strings.Builder
	for _, key := range keys {
		fmt.Fprintf(&out, "  %s  %s %s\n", text.Line(key.host), key.Type, key.Fingerprint)
	}
	return out.String()
}

// Accept adds exactly these keys to the user's known hosts.
func (keys NewKeys) Accept() error {
	for _, key := range keys {
		if err := key.Accept(); err != nil {
			return fmt.Errorf("accepting the key of %s: %w", key.host, err)
		}
	}
	return nil
}
