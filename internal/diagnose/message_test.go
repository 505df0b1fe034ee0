package diagnose

import "testing"

func TestMessage(t *testing.T) {
	for name, c := range map[string]struct{ output, want string }{
		"plain":                {`{"changed": false, "msg": "It broke.\n"}`, "It broke."},
		"command":              {`{"cmd": ["oc", "get", "x"], "msg": "non-zero return code", "rc": 1, "stderr": "no x", "stdout": "noise"}`, "no x\ncommand: oc get x (exit status 1)"},
		"stdout":               {`{"cmd": "make", "msg": "non-zero return code", "rc": 2, "stderr": "", "stdout": "no rule"}`, "no rule\ncommand: make (exit status 2)"},
		"oc module":            {`{"msg": {"cmd": "oc get pod", "results": [{}], "returncode": 1, "stderr": "refused\n"}}`, "refused\ncommand: oc get pod (exit status 1)"},
		"wait":                 {`{"attempts": 60, "changed": false}`, "still not ready at attempt 60"},
		"checks":               {`{"checks": {"b": {"failed": true, "msg": "too small"}, "a": {"changed": false}}, "msg": "One or more checks failed"}`, "b: too small"},
		"loop":                 {`{"msg": "All items completed", "results": [{"msg": "fine"}, {"failed": true, "msg": "bad item"}]}`, "bad item"},
		"module":               {`{"module_stderr": "sudo: no\r\n", "msg": "MODULE FAILURE\nSee stdout/stderr"}`, "sudo: no"},
		"assertion":            {`{"assertion": "x > 1", "msg": "Assertion failed"}`, "Assertion failed\nnot true: x > 1"},
		"list":                 {`{"msg": ["one", "two"]}`, "one\ntwo"},
		"yaml":                 {"  changed: false\n  msg: |-\n    one\n    two\n", "one\ntwo"},
		"wrapped":              {"{\"msg\": \"It br\noke.\"}", "It broke."},
		"cut off":              {`{"changed": false, "msg": "It \"broke\"\nhalf wa`, "It \"broke\"\nhalf wa"},
		"raw":                  {`{"msg": "non-zero return code", "stderr": "Shared connection to a closed.\r\n", "stdout": "no such file\r\n"}`, "no such file"},
		"boilerplate":          {`{"msg": "'x' is undefined\n\nThe error appears to be in '/a.yml': line 7, column 3, but may\nbe elsewhere\n"}`, "'x' is undefined\nin /a.yml:7"},
		"boilerplate, cut off": {`{"msg": "no x\n\nThe error appears to be in '/a.yml': line 7, column 3\n\nThe offending line appears to be:\n- na`, "no x\nin /a.yml:7"},
		"offending line alone": {`{"msg": "no x\n\nThe offending line appears to be:\n- name: y"}`, "no x"},
		"yaml, changed":        {" changed=false \n  msg: one\n", "one"},
		"plain text":           {"It broke.", "It broke."},
	} {
		if got := Message(c.output); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
