package preflight_test

import (
	"fmt"
	"testing"
)

func listen(port int, name string) func(*scene) {
	return func(s *scene) {
		s.on(1, "cp /opt/python/bin/python2.7 /opt/python/bin/"+name)
		s.background(1, port, fmt.Sprint("/opt/python/bin/", name, " -m SimpleHTTPServer ", port))
	}
}

const unmanaged = `echo 'NM_CONTROLLED="no"' >/etc/sysconfig/network-scripts/ifcfg-eth0`

func TestNetwork(t *testing.T) {
	play(t, map[string]scenario{
		"no default route":  {pose: shell("ip route del default"), want: list("h1 error no-default-route")},
		"unmanaged":         {pose: shell(unmanaged), want: list("h1 error interface-unmanaged")},
		"no peer dns":       {pose: shell("echo PEERDNS=no >/etc/sysconfig/network-scripts/ifcfg-eth0"), want: list("h1 warning no-name-server")},
		"route into pods":   {pose: shell("ip route add 10.130.0.0/24 via 192.0.2.1"), want: list("h1 error network-overlaps-route"), says: list("osm_cluster_network_cidr")},
		"web server":        {pose: listen(80, "httpd"), want: list("h1 error port-in-use"), says: list("httpd listens on port 80, which the router needs")},
		"unrelated server":  {pose: listen(8080, "httpd")},
		"libvirt's dnsmasq": {pose: listen(53, "dnsmasq")},
		"the host's own firewall may be why": {hosts: 2, want: list("h1 warning port-blocked"),
			pose: func(s *scene) { s.on(2, "systemctl start firewalld; ip rule add sport 10250 blackhole") }},
	})
}

func TestNames(t *testing.T) {
	onBoth := func(script string) func(*scene) {
		return func(s *scene) {
			s.on(1, script)
			s.on(2, script)
		}
	}
	play(t, map[string]scenario{
		"localhost":  {pose: shell("hostname localhost.localdomain"), want: list("h1 error host-name-unusable"), says: list("set-hostname h1.example.test")},
		"short name": {pose: shell("hostname h1; echo search example.test >>/etc/resolv.conf"), want: list("h1 warning host-name-mismatch")},
		"clones": {hosts: 2, pose: onBoth("hostname clone.example.test; echo abc >/etc/machine-id"),
			want: list("h1 error host-name-duplicate", "h2 error host-name-duplicate", "h1 warning machine-id-duplicate", "h2 warning machine-id-duplicate")},
		"listed twice": {pose: func(s *scene) { s.add("[nodes]", "192.0.2.11") }, want: list("h1 error host-listed-twice", "192.0.2.11 error host-listed-twice")},
		"own name unknown to all": {hosts: 2, want: list("h1 error name-unresolved", "h2 error name-unresolved"), says: list("worker.example.test"),
			pose: func(s *scene) { s.on(2, "hostname worker.example.test") }},
		"own name unknown to others": {hosts: 2, want: list("h1 error name-unresolved"),
			pose: func(s *scene) {
				s.on(2, "hostname worker.example.test; echo 192.0.2.12 worker.example.test >>/etc/hosts")
			}},
		"silent name server": {says: list("name servers do not answer"), want: list("h1 error name-unresolved"), pose: func(s *scene) {
			s.Ignore = list("repository-unreachable", "download-unreachable", "registry-unreachable")
			s.Run(s.t, "ip rule add sport 53 to 192.0.2.11 blackhole")
		}},
		"stale record":     {pose: shell("echo 192.0.2.99 h1.example.test >>/etc/hosts"), want: list("h1 error name-resolves-elsewhere")},
		"api name unknown": {pose: vars("openshift_master_cluster_hostname=api.example.test"), want: list("h1 error name-unresolved")},
		"public names unknown": {want: list("h1 warning public-name-unresolved", "h1 warning public-name-unresolved"), says: list("*.web.example.test"),
			pose: vars("openshift_master_cluster_public_hostname=console.example.test", "openshift_master_default_subdomain=web.example.test")},
		"nip.io":                 {pose: vars("openshift_master_cluster_public_hostname=192.0.2.11.nip.io", "openshift_master_default_subdomain=apps.192.0.2.11.nip.io")},
		"vagrant with etcd_ip":   {pose: both(shell(secondInterface), vars("etcd_ip=192.0.2.11"))},
		"vagrant on 3.9":         {release: "3.9", pose: shell(secondInterface), want: list("h1 error name-on-other-interface"), says: list("openshift_ip=192.0.2.11")},
		"vagrant on 3.9, mended": {release: "3.9", pose: both(shell(secondInterface), vars("openshift_ip=192.0.2.11"))},
		"name from the inventory": {release: "3.9", pose: both(shell("hostname localhost"),
			vars("openshift_hostname=h1.example.test", "openshift_master_cluster_public_hostname=h1.example.test"))},
	})
}
