package cluster

import (
	"slices"
	"strconv"
	"strings"

	"originate/internal/fault"
	"originate/internal/text"
)

func usersSection() *Section {
	cleanName := matching(`[A-Za-z0-9_][A-Za-z0-9_.@+-]{0,254}`, "a user name", "alice or alice@example.com")
	admin := textOf(Question{
		Flag: "admin-user", Title: "Admin user", Variables: []string{AdminVariable}, direct: true,
		Help:  "The name of the user who administers the cluster.",
		blank: always(defaultAdmin),
		missing: func(s *Spec) error {
			if slices.ContainsFunc(s.Login.Users, func(u User) bool { return u.Name == s.adminName() }) {
				return fault.Usage("%s is both the admin and one of the other users", s.adminName()).Hint("Rename the admin, or remove that user.")
			}
			return nil
		},
	}, func(s *Spec) *string { return &s.Login.Admin.Name }, cleanName)
	users := &Question{
		Flag: "users", Title: "More users", Kind: List, Variables: []string{htpasswdUsers},
		Help: "One NAME:PASSWORD a line. Only hashes are kept, and lines of an htpasswd file are taken as they are.",
		seal: sealUsers,
		get: func(s *Spec) string {
			var list []string
			for _, u := range s.Login.Users {
				list = append(list, u.Name+":"+u.Hash)
			}
			return strings.Join(list, "\n")
		},
		set: func(s *Spec, answer string) error { return s.setUsers(answer, cleanName) },
	}
	summary := func(s *Spec) string {
		line := text.Count(len(s.Login.Users)+either(s.Login.Admin.Hash == "", 0, 1), "htpasswd user")
		return line + either(s.Login.Provider == "" || s.Login.Provider == noProvider, "", ", and "+s.providerKind().Label)
	}
	return &Section{
		ID: "users", Title: "Users", Questions: append([]*Question{admin, users}, providerQuestions()...),
		summary: summary, read: (*Spec).readProvider,
	}
}

// lines returns the lines of an answer that are not blank.
func lines(answer string) []string {
	var found []string
	for line := range strings.FieldsFuncSeq(answer, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if strings.TrimFunc(line, isBlank) != "" {
			found = append(found, line)
		}
	}
	return found
}

func sealUsers(typed string) (string, error) {
	list := lines(typed)
	for i, line := range list {
		name, password, ok := strings.Cut(line, ":")
		if !ok {
			return "", fault.Usage("%s has no colon", either(len(list) == 1, "that", "line "+strconv.Itoa(i+1))).Hint("Type NAME:PASSWORD.")
		}
		// $2b$ is the same algorithm as $2y$, under a name that Origin does not know.
		hash := strings.Replace(strings.TrimFunc(password, isBlank), "$2b$", "$2y$", 1)
		if !hashShape().MatchString(hash) {
			var err error
			if hash, err = hashPassword(password); err != nil {
				return "", err
			}
		}
		list[i] = name + ":" + hash
	}
	return strings.Join(list, "\n"), nil
}

func (s *Spec) setUsers(answer string, cleanName cleaner) error {
	var users []User
	for _, line := range lines(answer) {
		name, hash, _ := strings.Cut(line, ":")
		u := User{strings.TrimFunc(name, isBlank), hash}
		if !slices.Contains(s.Login.Users, u) {
			if _, err := cleanName(u.Name); err != nil {
				return err
			}
			if !hashShape().MatchString(hash) {
				return fault.Usage("%s has no password", u.Name).Hint("Type NAME:PASSWORD.")
			}
		}
		users = append(slices.DeleteFunc(users, func(earlier User) bool { return earlier.Name == u.Name }), u)
	}
	s.Login.Users = users
	return nil
}
