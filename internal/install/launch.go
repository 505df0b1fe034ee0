package install

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"originate/internal/event"
	"originate/internal/run"
	"originate/internal/workspace"
	"originate/inventory"
	"originate/inventory/secret"
	"originate/pinning/phase"
)

// becomePasswordVariable keeps a sudo password off the disk and out of the process list.
const becomePasswordVariable = "ORIGINATE_BECOME_PASSWORD"

// orders is everything that the supervisor is told.
type orders struct {
	Run            event.Run
	Command        run.Command
	Steps          []run.Step
	BecomePassword string
	// DirArg is the cluster folder as the user typed it, for the commands in fixes.
	DirArg string
	// AlsoRedact names a further inventory whose secrets may show in the output.
	AlsoRedact string
}

// verification is the phase in which the supervisor itself looks at the finished cluster.
var verification = phase.Phase{Key: "verify", Title: "Verify the Cluster", Typical: 5}

func verifies(job event.Job) bool { return job == event.Install || job == event.Scale }

// newOrders starts the orders for a job. Only Apply has an inventory of its own.
func (s *Session) newOrders(job event.Job, hosts []*inventory.Host, steps ...run.Step) orders {
	o := orders{
		Run: event.Run{
			Job: job, Release: s.cluster.Release.Name, Ansible: s.ansible.Ansible, Python: s.ansible.Python,
			Hosts: names(hosts), Inputs: digest(s.cluster.Inventory), Versions: versionValues(s.cluster),
		},
		Steps:          steps,
		BecomePassword: s.becomePassword,
		DirArg:         s.dirArg(),
		Command: run.Command{
			Program:   s.ansible.AnsiblePlaybook,
			Env:       append(s.ansible.Environ(), "ANSIBLE_CONFIG="+workspace.ConfigFile),
			Callbacks: s.folder.Config().Text("defaults", "callback_plugins"),
		},
	}
	for _, step := range steps {
		o.expect(step.Phases...)
	}
	if verifies(job) {
		o.expect(verification)
	}
	if job != event.Apply {
		o.pass("-i", workspace.InventoryFile)
	}
	if job != event.Apply && s.folder.Secrets != "" {
		o.pass("-e", "@"+workspace.SecretsFile)
	}
	if s.playbooks != nil {
		o.setenv("ANSIBLE_ROLES_PATH", filepath.Join(s.playbooks.Path, "roles"))
	}
	if s.becomePassword != "" {
		o.setenv(becomePasswordVariable, s.becomePassword)
		o.pass("-e", `{"ansible_become_pass": "{{ lookup('env', '`+becomePasswordVariable+`') }}"}`)
	}
	return o
}

func (o *orders) pass(args ...string) { o.Command.Args = append(o.Command.Args, args...) }

func (o *orders) setenv(name, value string) { o.Command.Env = append(o.Command.Env, name+"="+value) }

func (o *orders) expect(phases ...phase.Phase) {
	for _, p := range phases {
		o.Run.Phases = append(o.Run.Phases, event.Phase{Key: p.Key, Title: p.Title, Typical: event.Seconds(p.Typical)})
	}
}

// upstream is a step that runs one of openshift-ansible's playbooks.
func (s *Session) upstream(playbook string, phases []phase.Phase) run.Step {
	return run.Step{Name: strings.TrimPrefix(playbook, "playbooks/"), Path: filepath.Join(s.playbooks.Path, playbook), Phases: phases}
}

func (s *Session) phases() phase.Cluster {
	return phase.Cluster{
		Release:  s.cluster.Release,
		IsOn:     s.cluster.IsOn,
		HasHosts: func(group string) bool { return len(s.cluster.Inventory.Group(group).Hosts()) > 0 },
	}
}

// launch hands a new run to a supervisor. Each of the changes may add to the run's folder first.
func (s *Session) launch(o orders, changes ...func(run.Draft, *orders) error) (run.Record, error) {
	draft, err := s.lock.NewRun()
	if err != nil {
		return run.Record{}, err
	}
	if err := s.start(draft, o, changes); err != nil {
		_ = os.RemoveAll(draft.Dir)
		return run.Record{}, err
	}
	// The draft's path is absolute; messages should name the run as the user named its folder.
	return run.Latest(s.folder.Dir)
}

func (s *Session) start(draft run.Draft, o orders, changes []func(run.Draft, *orders) error) error {
	inv := s.cluster.Inventory
	if _, err := draft.Add(workspace.InventoryFile, []byte(secret.Source(inv, inv.Files[0]))); err != nil {
		return err
	}
	for _, change := range changes {
		if err := change(draft, &o); err != nil {
			return err
		}
	}
	o.pass(s.Args...)
	encoded, err := json.Marshal(o)
	if err != nil {
		return err
	}
	supervisor, err := s.Supervisor(draft.Dir)
	if err != nil {
		return err
	}
	supervisor.Dir = s.folder.Dir
	return draft.Launch(supervisor, o.Run, encoded)
}
