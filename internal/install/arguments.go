package install

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"originate/internal/fault"
)

// settleArguments deals with those of the user's Ansible arguments that would not work under a
// supervisor, which has no terminal and runs in the cluster folder.
func (s *Session) settleArguments(ctx context.Context) error {
	file := regexp.MustCompile(`^(@|-e@|--extra-vars=@|--(?:private-key|key-file|vault-password-file)=)(.+)$`)
	var kept []string
	previous := ""
	for _, arg := range s.Args {
		prefix, path := "", ""
		switch match := file.FindStringSubmatch(arg); {
		case arg == "-K" || arg == "--ask-become-pass":
			if err := s.askBecomePassword(ctx); err != nil {
				return err
			}
			continue
		case arg == "-k" || arg == "--step" || strings.HasPrefix(arg, "--ask-"):
			return fault.Usage("%s needs a terminal, and Ansible runs without one so that it outlives yours", arg).
				Hint("Log in with a key (ssh-copy-id), and give a vault's password with --vault-password-file.")
		case match != nil:
			prefix, path = match[1], match[2]
		case slices.Contains([]string{"--private-key", "--key-file", "--vault-password-file"}, previous):
			path = arg
		}
		if absolute, err := filepath.Abs(path); err == nil && path != "" && path[0] != '~' {
			arg = prefix + absolute
		}
		kept, previous = append(kept, arg), arg
	}
	s.Args = kept
	return nil
}

func (s *Session) askBecomePassword(ctx context.Context) (err error) {
	if !s.Console.CanAsk() {
		return fault.Failed("sudo wants a password, and there is no terminal to ask on").
			Hint("Allow the user sudo without a password, or set ansible_become_pass in secrets.yml.")
	}
	s.becomePassword, err = s.Console.AskSecret(ctx, "Password for sudo on the hosts:")
	return err
}
