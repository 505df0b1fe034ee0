package run

import (
	"os/exec"
	"strings"
	"testing"

	"originate/assets"
	"originate/pinning/toolchain/toolchaintest"
)

// Hooks are called with Ansible's own objects here. Package e2e has whole playbooks.
const callHooks = `
from ansible.executor.task_result import TaskResult
from ansible.inventory.host import Host
from ansible.playbook.task import Task

def show(kind, hosts=None, result=None, **rest):
    print(json.dumps([hosts, result]))

plugin = CallbackModule()
plugin.hosts, plugin.send = ['a', 'b'], show
for source in ({'pause': None}, {'add_host': 'name=c'}, {'ping': None, 'run_once': True}, {'ping': None}):
    plugin.v2_playbook_on_task_start(Task.load(source), False)
plugin.v2_runner_on_failed(TaskResult(Host('a'), Task.load({'ping': None, 'no_log': True}), {'failed': True, 'msg': 'secret'}))
`

func TestCallbackKnowsWhatAnsibleLeavesUnsaid(t *testing.T) {
	want := strings.Repeat(`[["a"], null]`+"\n", 3) + "[[], null]\n" + `[null, {"censored": "the task hides its output (no_log)"}]` + "\n"
	plugin, err := assets.Plugins.ReadFile("plugins/callback/originate.py")
	if err != nil {
		t.Fatal(err)
	}
	for _, version := range []string{"2.3.2.0", "2.7.10", "2.9.13"} {
		t.Run(version, func(t *testing.T) {
			env := toolchaintest.Ansible(t, version)
			cmd := exec.CommandContext(t.Context(), env.Interpreter, "-s", "-c", string(plugin)+callHooks)
			var complaints strings.Builder
			cmd.Env, cmd.Stderr = append(env.Environ(), "HOME="+t.TempDir()), &complaints
			if got, err := cmd.Output(); err != nil || string(got) != want {
				t.Errorf("got %s, %v\n%s", got, err, &complaints)
			}
		})
	}
}
