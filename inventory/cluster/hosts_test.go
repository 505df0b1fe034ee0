package cluster

import (
	"strings"
	"testing"

	"golang.org/x/crypto/bcrypt"

	"originate/internal/fault"
)

func table(s *Spec) string {
	var rows []string
	for _, h := range s.Hosts {
		rows = append(rows, h.spelling()+" "+h.Roles.join("+"))
	}
	return strings.Join(rows, "; ")
}

func TestRolesAreLaidOut(t *testing.T) {
	for _, tc := range [][3]string{
		{"all-in-one", "\ufeffOKD.Example.com.\r\n", "okd.example.com master+etcd+infra+compute"},
		{"multi-node", "a,\u00a0b", "a master+etcd+infra; b compute"},
		{"multi-node", "h[1:4]", "h1 master+etcd; h2 infra; h3 compute; h4 compute"},
		{"multi-node", "node1\nokd-master1 # the big one\ninfra", "node1 compute; okd-master1 master+etcd; infra infra"},
		{"multi-node", "n[1:2]=192.0.2.[1:2]:2200", "n1=192.0.2.1:2200 master+etcd+infra; n2=192.0.2.2:2200 compute"},
		{"multi-node", "a ansible_host=192.0.2.1\nb\nb", "a=192.0.2.1 master+etcd+infra; b compute"},
		{"ha", "h[1:5]", "h1 master+etcd+infra; h2 master+etcd+infra; h3 master+etcd+infra; h4 lb; h5 compute"},
		{"ha", "m[1:3] n1 lb", "m1 master+etcd+infra; m2 master+etcd+infra; m3 master+etcd+infra; n1 compute; lb lb"},
		{"multi-node", "infra a b", "infra infra; a master+etcd; b compute"},
		{"all-in-one", "lb", "lb master+etcd+infra+compute"},
		{"ha", "lb master[1:2] n", "lb lb; master1 master+etcd+infra; master2 master+infra; n compute"},
	} {
		if got := table(&fresh(t, "layout", tc[0], "hosts", tc[1]).Spec); got != tc[2] {
			t.Errorf("%s %q:\n got %s\nwant %s", tc[0], tc[1], got, tc[2])
		}
	}
}

func TestChosenRolesOutliveANewList(t *testing.T) {
	d := fresh(t, "layout", "multi-node", "hosts", "a b c")
	d.Spec.ToggleRole(2, NFS)
	if got, want := table(&answer(t, d, "hosts", "a c d").Spec), "a master+etcd+infra; c compute+nfs; d compute"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBadHostsAreRefusedWithAHint(t *testing.T) {
	for _, list := range []string{
		"", "a b", "-oProxyCommand=x", "root@a", "192.168.1.300", "192.168.01.1", "a_b", "a;b", "{{x}}", "2001:db8::1", "0.0.0.0", "n[3:1]", "n[1:",
		"n[1:2]=192.0.2.1", "a:70000", "localhost:2222", "https://a", "h[1:999999999]", strings.Repeat("a", 60) + ".com",
	} {
		if err := question(t, "hosts").Set(&New(testMachine).Spec, list); fault.HintOf(err) == "" {
			t.Errorf("%q: got %v, want a refusal with a hint", list, err)
		}
	}
}

func TestThisMachineIsLocalAndNeverLocalhost(t *testing.T) {
	const local = " ansible_connection=local ansible_python_interpreter=/usr/bin/python openshift_node_group_name=node-config-all-in-one"
	for typed, line := range map[string]string{
		"localhost":          "laptop.example.com ansible_host=198.51.100.7",
		"127.0.0.1":          "laptop.example.com ansible_host=198.51.100.7",
		"laptop.example.com": "laptop.example.com ansible_host=198.51.100.7",
		"okd=localhost":      "okd ansible_host=198.51.100.7",
		"198.51.100.7":       "198.51.100.7",
	} {
		text := render(t, fresh(t, "hosts", typed)).Inventory
		wantLines(t, text, line+local, "ansible_become=True", "openshift_master_default_subdomain=apps.198.51.100.7.nip.io")
		if strings.Contains(string(text), "ansible_user") {
			t.Errorf("%s: a local connection names a user", typed)
		}
	}
	unnamed := testMachine
	unnamed.Name = "localhost.localdomain"
	wantLines(t, render(t, answer(t, New(unnamed), "hosts", "localhost")).Inventory, "198.51.100.7"+local)
	for _, d := range []*Draft{fresh(t, "hosts", "vm=127.0.0.1:2222"), fresh(t, "layout", "multi-node", "hosts", "localhost other")} {
		if text := render(t, d).Inventory; strings.Contains(string(text), "ansible_connection") {
			t.Errorf("want SSH:\n%s", text)
		}
	}
}

func TestPasswordBecomesAHashThatOriginTakes(t *testing.T) {
	const password = ` p@ss "word" {{ x }} `
	q, s := question(t, "admin-password"), &New(testMachine).Spec
	hash, err := q.Seal(password)
	if err != nil || q.Set(s, hash) != nil || q.Set(s, "") != nil {
		t.Fatalf("cannot set the password: %v", err)
	}
	if !strings.HasPrefix(hash, "$2a$") || bcrypt.CompareHashAndPassword([]byte(s.Login.Admin.Hash), []byte(password)) != nil {
		t.Errorf("%q is not the password's $2a$ hash", s.Login.Admin.Hash)
	}
	if _, err := q.Seal(strings.Repeat("x", 73)); err == nil || q.Set(s, password) == nil {
		t.Error("a password that bcrypt would cut short, or one not hashed, was taken")
	}
}

func TestHtpasswdLinesAreTakenAsTheyAre(t *testing.T) {
	const sha = "{SHA}5en6G6MezRroT3XKqkdPOmY/BfQ="
	tail := strings.TrimPrefix(testHash, "$2a$")
	got, err := question(t, "users").Seal("alice:" + sha + " \r\rbob:$2b$" + tail + "\n")
	if want := "alice:" + sha + "\nbob:$2y$" + tail; got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
