package install

import (
	"context"
	"strings"

	"originate/internal/preflight"
)

// mostAccessRounds covers a jump host's key, the hosts' keys, a login key, a passphrase and three tries at a password.
const mostAccessRounds = 7

// examine runs preflight, again each time that the user has opened a way into a host.
func (s *Session) examine(ctx context.Context, purpose preflight.Purpose) (*preflight.Report, error) {
	offeredKey := false
	for round := 0; ; round++ {
		options := preflight.Options{Purpose: purpose, Ignore: s.Ignore, SudoPassword: s.becomePassword, Timeout: s.Timeout}
		report, err := s.Console.Preflight(ctx, s.cluster, options)
		switch {
		case err != nil || round == mostAccessRounds:
			return report, err
		case len(report.NewKeys) > 0:
			if !AgreeToKeys(ctx, s.Console, report.NewKeys, s.Yes) {
				return report, ctx.Err()
			}
			err = report.NewKeys.Accept()
		case len(report.Keyless)+len(report.LockedKeys) > 0 && !offeredKey:
			if offeredKey = true; !s.offerKey(ctx, report) {
				return report, ctx.Err()
			}
		case report.NeedsSudoPassword && s.Console.CanAsk():
			err = s.askBecomePassword(ctx)
		default:
			return report, nil
		}
		if err != nil {
			return nil, err
		}
	}
}

// AgreeToKeys shows the keys of hosts that ssh has not met and, unless they are agreed to already, asks about them.
func AgreeToKeys(ctx context.Context, console Console, keys preflight.NewKeys, agreed bool) bool {
	console.Say("These hosts are new to ssh:\n%s", strings.TrimRight(keys.String(), "\n"))
	return agreed || console.Confirm(ctx, "Accept their keys?")
}

// offerKey reports whether anything was tried. The next preflight shows whether it worked.
func (s *Session) offerKey(ctx context.Context, report *preflight.Report) bool {
	if keys := report.LockedKeys; len(keys) > 0 {
		if !s.Console.Confirm(ctx, strings.Join(keys, ", ")+" needs a passphrase. Give it to your SSH agent now, with ssh-add?") {
			return false
		}
		_ = s.Console.Lend(ctx, append([]string{"ssh-add", "--"}, keys...))
		return true
	}
	var hosts []string
	for _, keyless := range report.Keyless {
		hosts = append(hosts, keyless.Host)
	}
	if !s.Console.Confirm(ctx, "None of your keys opens "+strings.Join(hosts, ", ")+". Copy one there now, with ssh-copy-id and the password?") {
		return false
	}
	for _, keyless := range report.Keyless {
		_ = s.Console.Lend(ctx, keyless.Command)
	}
	return true
}

func indent(lines string) string {
	return "  " + strings.ReplaceAll(strings.TrimRight(lines, "\n"), "\n", "\n  ")
}
