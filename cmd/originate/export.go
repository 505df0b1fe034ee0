package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"originate/internal/export"
	"originate/internal/text"
	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

func init() { register(exportCommand) }

type exportFlags struct {
	format, output, release string
	secrets                 bool
}

func exportCommand() *cobra.Command {
	var flags exportFlags
	formats := []string{"ini", "yaml", "bundle", "vagrant"}
	cmd := &cobra.Command{
		Use:     "export TARGET",
		GroupID: groupInventory,
		Short:   "Write the inventory as INI, YAML, a bundle or a Vagrant lab",
		Long: `Write an inventory in another form, to standard output or to a file.

  ini, yaml  One file that Ansible reads exactly as it reads the source, with
             group_vars and host_vars folded in.
  bundle     A tar.gz of the cluster folder, whose install.sh needs no originate.
  vagrant    A Vagrantfile with a CentOS 7 machine for each host, and beside it
             the cluster folder ` + export.LabFolder + `, which installs on them.

A cluster folder's secrets.yml is left out unless you ask for it in a bundle.
A file that is replaced is kept as NAME.bak.`,
		Example: `  originate export mycluster --format yaml
  originate export /etc/ansible/hosts --format bundle -o cluster.tar.gz
  originate export mycluster --format vagrant -o lab/Vagrantfile`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case !slices.Contains(formats, flags.format):
				return usageError(cmd, fmt.Errorf("--format is one of %s, not %q", strings.Join(formats, ", "), flags.format))
			case flags.secrets && flags.format != "bundle":
				return usageError(cmd, errors.New("--with-secrets goes only with --format bundle"))
			case flags.format == "bundle" && flags.toStdout() && term.IsTerminal(int(os.Stdout.Fd())):
				return usageError(cmd, errors.New("a bundle is not text: name a file with -o, as in -o cluster.tar.gz"))
			}
			return flags.run(args[0])
		},
	}
	cmd.Flags().StringVar(&flags.format, "format", "ini", "`form` to write: "+strings.Join(formats, ", "))
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to this `path`")
	cmd.Flags().StringVar(&flags.release, "release", "", "the `release` of a bundle or lab, when the inventory does not say")
	cmd.Flags().BoolVar(&flags.secrets, "with-secrets", false, "put secrets.yml in the bundle")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f exportFlags) run(name string) error {
	target, err := workspace.Resolve(name)
	if err != nil {
		return err
	}
	inv, err := readAsAnsibleDoes(target.Inventory)
	if err != nil {
		return err
	}
	if target.Secrets != "" && !f.secrets {
		fmt.Fprintf(os.Stderr, "%s is left out, and the install needs it.\n", text.Line(target.Secrets))
		target.Secrets = ""
	}
	var content []byte
	var c *openshift.Cluster
	switch f.format {
	case "ini":
		content, err = export.INI(inv)
	case "yaml":
		content, err = export.YAML(inv)
	case "bundle":
		if c, err = f.cluster(inv); err == nil {
			content, err = export.Bundle(target, inv, c.Release)
		}
	case "vagrant":
		return f.writeLab(inv)
	}
	if err != nil {
		return err
	}
	if f.toStdout() {
		_, err = os.Stdout.Write(content)
		return err
	}
	return export.Write(f.output, content, inv)
}

func (f exportFlags) toStdout() bool { return f.output == "" || f.output == "-" }

func (f exportFlags) cluster(inv *inventory.Inventory) (c *openshift.Cluster, err error) {
	var release *pinning.Release
	if f.release != "" {
		if release, err = pinning.Lookup(f.release); err != nil {
			return nil, err
		}
	}
	if c = openshift.Read(inv, release); c.Basis == openshift.Inferred {
		fmt.Fprintf(os.Stderr, "The inventory names no release, so this is for %s. Choose another with --release.\n", c.Release.Name)
	}
	return c, nil
}

func (f exportFlags) writeLab(inv *inventory.Inventory) error {
	c, err := f.cluster(inv)
	if err != nil {
		return err
	}
	lab, err := export.NewLab(c)
	if err != nil {
		return err
	}
	if f.toStdout() {
		return lab.Print(os.Stdout)
	}
	dir, err := lab.Write(f.output, inv)
	if err == nil {
		fmt.Fprintf(os.Stderr, "The lab has %s and takes %d GB of memory. In %s, run:\n  vagrant up\n  originate install %s\n",
			text.Count(len(lab.Machines), "machine"), lab.Memory(), text.Line(filepath.Clean(dir)), export.LabFolder)
	}
	return err
}
