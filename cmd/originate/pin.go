package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"originate/internal/control"
	"originate/internal/fault"
	"originate/internal/finding"
	"originate/internal/text"
	"originate/pinning/toolchain"
)

func init() { register(pinCommand) }

func pinCommand() *cobra.Command {
	var options control.PinOptions
	var provider, wheelhouse string
	var yes, asJSON bool
	cmd := &cobra.Command{
		Use:     "pin DIR",
		Short:   "Build the release's Ansible and fetch its playbooks",
		GroupID: groupInstall,
		Long: `Build the Ansible that the cluster's release is known to work with, in an environment of its own,
and fetch the playbooks at their exact commit. Both are kept in your cache folder and shared between
clusters, so a second call is instant and offline. The system's Python is never changed.

'originate install' does this by itself; run pin to choose the provider or the source, or before going offline.

--playbooks takes a git clone or URL (the pinned commit is read from its history, whatever is checked
out), the commit's tar.gz, or a folder without .git (used as it is). It is remembered in originate.ini.`,
		Example: `  originate pin mycluster
  originate pin mycluster --playbooks ~/src/openshift-ansible
  originate pin mycluster --provider venv --wheelhouse ./wheels --ansible-only`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			setup, err := control.Open(args[0])
			if err != nil {
				return err
			}
			setup.Request.Wheelhouse = wheelhouse
			if setup.Request.Provider, err = toolchain.ParseProvider(provider); err != nil {
				return err
			}
			cache, err := toolchain.Open()
			if err != nil {
				return err
			}
			cache.Report = printProgress
			cache.Confirm = func(question string) bool { return yes || confirm(cmd.Context(), question) }
			err = setup.Pin(cmd.Context(), cache, options)
			printProgress(toolchain.Progress{})
			if err != nil {
				return err
			}
			findings := setup.Gate.Pins()
			if !options.AnsibleOnly {
				findings = slices.Concat(findings, cache.CheckClone(cmd.Context(), setup.Gate.Release, setup.Source))
			}
			return printPinned(setup.Gate, findings, asJSON)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&provider, "provider", "", "`venv` or conda (default: chosen by what this machine has)")
	flags.StringVar(&wheelhouse, "wheelhouse", "", "install from this `folder` of wheels, offline")
	flags.StringVar(&options.Playbooks, "playbooks", "", "take openshift-ansible from this `path or git URL` instead of upstream")
	flags.BoolVar(&options.AnsibleOnly, "ansible-only", false, "leave the playbooks out")
	flags.BoolVar(&yes, "yes", false, "download micromamba without asking, if there is no other way to a Python")
	flags.BoolVar(&asJSON, "json", false, "print the paths and versions as JSON")
	return cmd
}

// printProgress gives each step a line. On a terminal, the program's latest output stands below it.
func printProgress(p toolchain.Progress) {
	if width := widthOf(os.Stderr); width > 0 {
		fmt.Fprint(os.Stderr, "\r"+ansi.EraseEntireLine)
		if p.Line != "" {
			fmt.Fprint(os.Stderr, ansi.Truncate("  "+text.Line(p.Line), width-1, ""))
		}
	}
	if p.Line == "" && p.Step != "" {
		fmt.Fprintln(os.Stderr, text.Line(p.Step)+"...")
	}
}

func printPinned(gate toolchain.Gate, findings finding.List, asJSON bool) error {
	printStyled(os.Stderr, findings.Render(widthOf(os.Stderr)))
	if findings.HasErrors() {
		return fault.ErrReported
	}
	env := gate.Environment
	if !asJSON {
		fmt.Println("Ansible   ", text.Line(env.String()))
		if gate.Checkout != nil {
			fmt.Println("Playbooks ", text.Line(gate.Checkout.String()))
		}
		return nil
	}
	pinned := struct {
		AnsiblePlaybook string `json:"ansible_playbook"`
		Ansible         string `json:"ansible"`
		Python          string `json:"python"`
		Playbooks       string `json:"playbooks,omitempty"`
	}{AnsiblePlaybook: env.AnsiblePlaybook, Ansible: env.Ansible, Python: env.Python}
	if gate.Checkout != nil {
		pinned.Playbooks = gate.Checkout.Path
	}
	return json.NewEncoder(os.Stdout).Encode(pinned)
}
