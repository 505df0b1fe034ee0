package sshconfig

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestHosts(t *testing.T) {
	home := t.TempDir()
	err := os.CopyFS(home, fstest.MapFS{
		".ssh/config": {Data: []byte("\ufeffInclude conf.d/*\r\nHost * !bastion\r\n  User me\r\n" +
			"host=master1 \"node1\" # the lab\r\n\tHostName %h.example.test\r\n" +
			"Match all\r\n  HostName elsewhere\r\nHost forge\r\n  User git\r\nHost vm\r\n")},
		".ssh/conf.d/vm": {Data: []byte("Include ~/.ssh/config\nHost vm\n  hostname = 192.0.2.7\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	want := []Host{{"vm", "192.0.2.7"}, {"master1", "master1.example.test"}, {"node1", "node1.example.test"}}
	if diff := cmp.Diff(want, Hosts(home)); diff != "" {
		t.Error(diff)
	}
	if got := Hosts(t.TempDir()); got != nil {
		t.Errorf("without a configuration: %v", got)
	}
}
