// Lab runs a command on the control side of a fresh lab, which ends with it.
//
//	go run ./internal/lab/cmd/lab -python PYTHON27 -hosts 3 -- bash
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"

	"originate/internal/lab"
)

func main() {
	var config lab.Config
	flag.IntVar(&config.Hosts, "hosts", 1, "how many hosts to start: h1.example.test is 192.0.2.11, and so on")
	flag.StringVar(&config.Python, "python", os.Getenv("ORIGINATE_LAB_PYTHON"), "a Python 2.7 with PyYAML, for the hosts (default $ORIGINATE_LAB_PYTHON)")
	flag.Func("share", "a `folder` for the hosts to see; may be repeated", func(folder string) error {
		config.Share = append(config.Share, folder)
		return nil
	})
	flag.Parse()
	if flag.NArg() == 0 || config.Python == "" {
		fmt.Fprintln(os.Stderr, "Usage: lab -python PYTHON27 [flags] -- COMMAND [ARGUMENT...]")
		flag.PrintDefaults()
		os.Exit(2)
	}
	var exit *exec.ExitError
	if err := run(config, flag.Args()); errors.As(err, &exit) {
		os.Exit(exit.ExitCode())
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "lab:", err)
		os.Exit(1)
	}
}

func run(config lab.Config, command []string) error {
	l, err := lab.New(config)
	if err != nil {
		return err
	}
	defer l.Close()
	// Ctrl+C is for the command to answer.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	cmd := l.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	return cmd.Run()
}
