// Package e2e holds the tests that drive the built binary, with real Ansible, against the lab.
package e2e
