package main

import (
	"strings"

	"github.com/spf13/cobra"

	"originate/inventory/cluster"
)

// answerFlag collects the values of a flag, in the order given.
type answerFlag struct {
	values []string
	kind   string
}

func (f *answerFlag) String() string { return "" }
func (f *answerFlag) Type() string   { return f.kind }

func (f *answerFlag) Set(value string) error {
	f.values = append(f.values, value)
	return nil
}

// answerFlags are the flags of new, by name.
type answerFlags map[string]*answerFlag

const (
	allInOneFlag      = "all-in-one"
	passwordStdinFlag = "admin-password-stdin"
	passwordFileFlag  = "admin-password-file"
	setFlag           = "set"
	setFileFlag       = "set-file"
	setTemplateFlag   = "set-template"
)

func bindAnswerFlags(cmd *cobra.Command) answerFlags {
	answers, flags := answerFlags{}, cmd.Flags()
	flags.SortFlags = false
	add := func(name, kind, usage string) {
		answers[name] = &answerFlag{kind: kind}
		flag := flags.VarPF(answers[name], name, "", usage)
		if kind == "bool" {
			flag.NoOptDefVal = "true"
		}
	}
	for _, role := range cluster.RoleFlags() {
		add(role.Name, "HOST", role.Usage)
	}
	add(passwordStdinFlag, "bool", "read the admin password from standard input")
	for _, q := range cluster.Questions() {
		name, value := q.CommandLine()
		add(name, value, q.Title)
		if q.Kind == cluster.Choice {
			_ = cmd.RegisterFlagCompletionFunc(name, func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
				return optionValues(q), cobra.ShellCompDirectiveNoFileComp
			})
		}
	}
	add(setFileFlag, "KEY=FILE", "another variable, with a file's text as its value; for secrets")
	add(setTemplateFlag, "KEY=JINJA", "another variable, whose {{ }} Ansible evaluates")
	// Options come from the release catalogue, which other commands must not wait for.
	cmd.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		for _, q := range cluster.Questions() {
			name, _ := q.CommandLine()
			flags.Lookup(name).Usage = flagUsage(q)
		}
		cmd.Parent().HelpFunc()(cmd, args)
	})
	return answers
}

func optionValues(q *cluster.Question) []string {
	var values []string
	for _, o := range q.Options(&cluster.New(cluster.Machine{}).Spec) {
		values = append(values, o.Word())
	}
	return values
}

func flagUsage(q *cluster.Question) string {
	usage := q.Title
	if q.Kind == cluster.Choice {
		usage += ": " + strings.Join(optionValues(q), ", ")
	}
	if when := q.When(); when != "" {
		usage += " (" + when + ")"
	}
	return usage
}
