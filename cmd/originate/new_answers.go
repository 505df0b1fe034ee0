package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/internal/text"
	"originate/inventory/cluster"
)

// apply answers the questions, and returns the admin password if it had to make one up.
func (a answerFlags) apply(ctx context.Context, s *cluster.Spec) (madeUp string, err error) {
	if err := a.applyHosts(s); err != nil {
		return "", err
	}
	if given := a[passwordStdinFlag].values; len(given) > 0 && !cluster.IsNo(given[len(given)-1]) {
		a[passwordFileFlag].values = append(a[passwordFileFlag].values, standardInput)
	}
	for _, q := range cluster.InAnswerOrder() {
		name, _ := q.CommandLine()
		if err := a.answer(ctx, s, q, a[name].values); err != nil {
			return "", fmt.Errorf("--%s: %w", a.spelling(name), err)
		}
	}
	if err := a.applyVariables(ctx, s); err != nil {
		return "", err
	}
	if madeUp, err = s.MakeUpPassword(); err != nil {
		return "", err
	}
	if gaps := s.Missing(); len(gaps) > 0 {
		name, _ := gaps[0].Question.CommandLine()
		return "", fault.Usage("%w", gaps[0].Err).Hint("%s See --%s in 'originate new --help'.", fault.HintOf(gaps[0].Err), name)
	}
	return madeUp, nil
}

func (a answerFlags) spelling(name string) string {
	if name == passwordFileFlag && len(a[passwordStdinFlag].values) > 0 {
		return passwordStdinFlag
	}
	return name
}

func (a answerFlags) applyHosts(s *cluster.Spec) error {
	var given []string
	for _, role := range cluster.RoleFlags() {
		for _, list := range a[role.Name].values {
			if err := s.AddHosts(list, role.Roles); err != nil {
				return fmt.Errorf("--%s: %w", role.Name, err)
			}
			given = append(given, role.Name)
		}
	}
	listed := len(a["hosts"].values) > 0
	switch {
	case len(given) == 0 && !listed:
		return fault.Usage("no host was given").Hint("Add --all-in-one HOST, or --master HOST and --node HOST.")
	case len(given) > 0 && (listed || len(a["layout"].values) > 0):
		return fault.Usage("--%s gives hosts their roles, and so do --layout and --hosts", given[0]).Hint("Use one way or the other.")
	case slices.Contains(given, allInOneFlag) && (len(a[allInOneFlag].values) > 1 || len(s.Hosts) > 1):
		return fault.Usage("--all-in-one takes one host, and no other").Hint("For more, use --master and --node.")
	}
	s.FillRoles()
	return nil
}

func (a answerFlags) answer(ctx context.Context, s *cluster.Spec, q *cluster.Question, values []string) (err error) {
	if len(values) == 0 || q.Flag == setFlag {
		return nil
	}
	answer := values[len(values)-1]
	switch {
	case q.Kind == cluster.Secret || q.Slow():
		if answer, err = readSecret(ctx, answer, q.Title); err == nil {
			answer, err = q.Seal(answer)
		}
	case q.Kind == cluster.List || q.Kind == cluster.HostTable:
		answer = strings.Join(values, "\n")
	}
	if err != nil {
		return err
	}
	// Switching off what is not there anyway is no mistake.
	if !q.Applies(s) && (q.Kind != cluster.YesNo || !cluster.IsNo(answer)) {
		return fault.Usage("this applies only %s", q.When()).Hint("Leave the flag out, or add what it needs.")
	}
	return q.Set(s, answer)
}

func (a answerFlags) applyVariables(ctx context.Context, s *cluster.Spec) error {
	for _, assignment := range a[setFlag].values {
		if err := s.SetVariable(assignment); err != nil {
			return fmt.Errorf("--set: %w", err)
		}
		if name, _, _ := strings.Cut(assignment, "="); cluster.IsSecret(assignment) {
			fmt.Fprintf(os.Stderr, "%s is a secret, and goes to secrets.yml. --set-file %[1]s=FILE keeps it out of the process list too.\n", text.Line(name))
		}
	}
	for _, assignment := range a[setTemplateFlag].values {
		if err := s.SetTemplate(assignment); err != nil {
			return fmt.Errorf("--set-template: %w", err)
		}
	}
	for _, assignment := range a[setFileFlag].values {
		name, path, ok := strings.Cut(assignment, "=")
		if !ok {
			return fault.Usage("--set-file: no file is named").Hint("Write KEY=FILE.")
		}
		value, err := readSecret(ctx, path, name)
		if err == nil {
			err = s.SetVariable(name + "=" + value)
		}
		if err != nil {
			return fmt.Errorf("--set-file: %w", err)
		}
	}
	return nil
}
