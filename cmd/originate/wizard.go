package main

import "github.com/spf13/cobra"

func wizardCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "originate",
		Short: "Install OpenShift 3.x with the openshift-ansible playbooks",
	}
}
