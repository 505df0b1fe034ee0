package cluster

import (
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"originate/internal/fault"
	"originate/inventory"
)

const highestPort = 65535

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// plainText takes any one line that can reach the playbooks unchanged. It never quotes the answer.
func plainText(answer string) (string, error) {
	if strings.ContainsFunc(answer, unicode.IsControl) {
		return "", fault.Usage("the answer has a line break or another control character").Hint("Type it as one line.")
	}
	if _, err := inventory.Format(inventory.String(answer), inventory.ScopeVars); err != nil {
		return "", fault.Usage("%w", err).Hint("Type a value without that.")
	}
	return answer, nil
}

// matching takes answers of one shape. what names it, as in "a user name".
func matching(pattern, what, example string) cleaner {
	shape := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) })
	return func(answer string) (string, error) {
		if !shape().MatchString(answer) {
			return "", fault.Usage("%q is not %s", answer, what).Hint("Type it like %s.", example)
		}
		return answer, nil
	}
}

// isDNSName follows RFC 1123 in lower case, as Kubernetes does. A mistyped address is no name.
func isDNSName(name string) bool {
	const longestName, longestLabel = 253, 63
	last := ""
	for label := range strings.SplitSeq(name, ".") {
		last = label
		if label == "" || len(label) > longestLabel || label[0] == '-' || label[len(label)-1] == '-' ||
			strings.ContainsFunc(label, func(r rune) bool { return r != '-' && (r < '0' || r > '9') && (r < 'a' || r > 'z') }) {
			return false
		}
	}
	return len(name) <= longestName && strings.Trim(last, "0123456789") != ""
}

func isAddress(text string) bool {
	ip, err := netip.ParseAddr(text)
	return err == nil && ip.Is4()
}

func nameOrAddress(answer string) (string, error) {
	name := strings.TrimSuffix(strings.ToLower(answer), ".")
	if isLoopback(name) || !isDNSName(name) && !isAddress(name) {
		return "", fault.Usage("%q is not a name that other machines can use", answer).Hint("Type a name alone, like console.example.com: no https://, no port.")
	}
	return name, nil
}

// webAddress takes a URL with one of the schemes and no password. It never quotes the answer, which may have one.
func webAddress(example string, schemes ...string) cleaner {
	return func(answer string) (string, error) {
		u, err := url.Parse(answer)
		if err != nil || u.Hostname() == "" || !slices.Contains(schemes, u.Scheme) || !strings.HasPrefix(answer, u.Scheme) {
			return "", fault.Usage("that is not a URL that begins with %s://", strings.Join(schemes, ":// or ")).Hint("Type it like %s.", example)
		}
		if _, has := u.User.Password(); has {
			return "", fault.Usage("the URL has a password in it").Hint("Leave the password out: it has a question of its own, which keeps it out of the inventory.")
		}
		return plainText(answer)
	}
}

// localPath makes a path absolute, since the playbooks do not run in the folder where it was typed.
func localPath(answer string) (string, error) {
	if rest, ok := strings.CutPrefix(answer, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			answer = filepath.Join(home, rest)
		}
	}
	path, err := filepath.Abs(answer)
	if err != nil {
		return "", fault.Usage("cannot locate %q: %w", answer, err).Hint("Type the whole path, beginning with /.")
	}
	return plainText(path)
}

// required makes a blank answer a gap.
func required(q *Question, hint string) *Question {
	q.missing = func(s *Spec) error {
		if q.IsSet(s) {
			return nil
		}
		return fault.Usage("%s is needed", q.Title).Hint("%s", hint)
	}
	return q
}
