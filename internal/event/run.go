package event

import "originate/internal/finding"

// Job is what a run sets out to do.
type Job string

// The jobs, named after their commands.
const (
	Install   Job = "install"
	Prepare   Job = "prepare"
	Scale     Job = "scale"
	Uninstall Job = "uninstall"
	Apply     Job = "apply"
)

// Run describes a run before its first playbook starts.
type Run struct {
	Format  int      `json:"format"`
	Job     Job      `json:"job"`
	Release string   `json:"release"`
	Ansible string   `json:"ansible"`
	Python  string   `json:"python"`
	Hosts   []string `json:"hosts"`
	Phases  []Phase  `json:"phases"`
	Fast    bool     `json:"fast,omitempty"`
	Resumes string   `json:"resumes,omitempty"` // the id of the run that this one continues
	// Inputs is a digest of the inventory, and Versions the values that select the software.
	// A later run compares them to decide whether it can resume.
	Inputs   string `json:"inputs,omitempty"`
	Versions string `json:"versions,omitempty"`
}

// Phase is a stage that the run is expected to pass through.
type Phase struct {
	Key     string  `json:"key"` // unique within a run
	Title   string  `json:"title"`
	Typical Seconds `json:"typical"`        // on real hosts; the phase's weight
	Done    bool    `json:"done,omitempty"` // by the run that this one resumes
}

// Outcome is how a run ended.
type Outcome string

// A run has Succeeded only if every playbook exited 0 and the result was verified.
const (
	Succeeded   Outcome = "succeeded"
	RunFailed   Outcome = "failed"
	Stopped     Outcome = "stopped"     // by the user
	Interrupted Outcome = "interrupted" // Ansible or the supervisor died
)

// End is the verdict on a run.
type End struct {
	Outcome Outcome `json:"outcome"`
	// Reason says why the run ended when no failed task does.
	Reason string `json:"reason,omitempty"`
	// Findings are the ranked causes of a failure, or what is not healthy.
	Findings finding.List `json:"findings,omitempty"`
	// Resumable says that `install --resume` can continue from here.
	Resumable bool    `json:"resumable,omitempty"`
	Access    *Access `json:"access,omitempty"`
}

// Access is how to reach a finished cluster.
type Access struct {
	Console string `json:"console,omitempty"`
	Login   string `json:"login"`
}
