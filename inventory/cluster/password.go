package cluster

import (
	"crypto/rand"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/crypto/bcrypt"

	"originate/internal/fault"
)

// bcrypt ignores whatever follows.
const longestPassword = 72

// hashPassword writes $2a$, which Origin's htpasswd provider takes, as it does $2y$ but not $2b$.
func hashPassword(password string) (string, error) {
	switch {
	case password == "":
		return "", fault.Usage("the password is empty").Hint("Type at least one character.")
	case len(password) > longestPassword:
		return "", fault.Usage("the password is longer than the %d bytes that bcrypt reads", longestPassword).Hint("Type a shorter one.")
	case !utf8.ValidString(password) || strings.ContainsFunc(password, unicode.IsControl):
		return "", fault.Usage("the password has a line break or another character that cannot be typed at a login").Hint("Give it as one line of UTF-8 text.")
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.DefaultCost)
	return string(hash), err
}

// hashShape matches what Origin's htpasswd provider can check a password against.
var hashShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\$2[ay]\$\d\d\$[./A-Za-z0-9]{53}|\$apr1\$[./A-Za-z0-9]{1,8}\$[./A-Za-z0-9]{22}|\{SHA\}[+/A-Za-z0-9]{27}=)$`)
})

// MakeUpPassword gives an admin who has none a password with 100 bits of chance, and returns it.
func (s *Spec) MakeUpPassword() (password string, err error) {
	if s.Login.Admin.Hash != "" || s.variable(htpasswdUsers) != nil {
		return "", nil
	}
	password = strings.ToLower(rand.Text()[:20])
	s.Login.Admin.Hash, err = hashPassword(password)
	return password, err
}
