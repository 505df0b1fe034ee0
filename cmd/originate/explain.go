package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"originate/internal/diagnose"
	"originate/internal/explain"
	"originate/internal/install"
	"originate/internal/preflight"
	"originate/inventory/check"
	"originate/pinning"
	"originate/pinning/toolchain"
)

func init() { register(explainCommand) }

var docSources = []explain.Source{
	{Command: "check", Docs: check.Docs},
	{Command: "doctor", Docs: toolchain.Docs},
	{Command: "preflight", Docs: preflight.Docs},
	{Command: "diagnose", Docs: diagnose.Docs},
	{Command: "install", Docs: install.Docs},
}

func explainCommand() *cobra.Command {
	var q explain.Question
	var enterprise bool
	cmd := &cobra.Command{
		Use:     "explain [WORD]",
		GroupID: groupInventory,
		Short:   "Explain a release, a variable or a finding",
		Long: `Explain a release (its three version values, Ansible and playbooks, and why), a variable of the
playbooks, or the id of a finding. A release may be given as an RPM version or an image tag, in any
usual spelling. Without a word, list the topics.`,
		Example: `  originate explain 3.11
  originate explain origin-3.7.2-1.el7
  originate explain 3.10 --images
  originate explain openshift_pkg_version
  originate explain release-read-as-number`,
		Args: takes(cobra.MaximumNArgs(1)),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return explain.Words(docSources), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) > 0:
				q.Word = args[0]
			case q.Images:
				return usageError(cmd, errors.New("--images needs a release"))
			default:
				fmt.Print(explain.Topics(docSources))
				return nil
			}
			return printAnswer(q, enterprise)
		},
	}
	cmd.Flags().BoolVar(&q.Images, "images", false, "list the images that a mirror must hold for the release")
	cmd.Flags().BoolVar(&enterprise, "enterprise", false, "explain the release's enterprise build instead of Origin")
	// A package version starts with a dash, as an unknown flag does.
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		var unknown *pflag.NotExistError
		if errors.As(err, &unknown) && strings.ContainsAny(unknown.GetSpecifiedName(), "0123456789") && unknown.GetSpecifiedShortnames() != "" {
			q.Word = "-" + unknown.GetSpecifiedShortnames()
			q.Images, enterprise = slices.Contains(os.Args, "--images"), slices.Contains(os.Args, "--enterprise")
			return printAnswer(q, enterprise)
		}
		return usageError(cmd, err)
	})
	return cmd
}

func printAnswer(q explain.Question, enterprise bool) error {
	if enterprise {
		q.Deployment = pinning.Enterprise
	}
	answer, err := explain.Answer(q, docSources)
	if width := widthOf(os.Stdout); width > 0 && !q.Images {
		answer = ansi.Wrap(answer, width, "")
	}
	fmt.Print(answer)
	return err
}
