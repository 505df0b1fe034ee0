package preflight_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/bcrypt"

	"originate/internal/lab"
	"originate/internal/testenv"
)

// repository serves real RPMs of the given builds, indexed by createrepo_c, as the only added repository.
func repository(builds ...string) func(*scene) {
	return func(s *scene) {
		testenv.Program(s.t, "rpmbuild")
		testenv.Program(s.t, "createrepo_c")
		top := filepath.Join(s.Home, "rpm")
		for _, build := range builds {
			version, release, _ := strings.Cut(build, "-")
			spec := fmt.Sprintf("Name: origin\nVersion: %s\nRelease: %s\nSummary: x\nLicense: x\nBuildArch: noarch\n%%description\n%%files\n", version, release)
			var parts strings.Builder
			for _, part := range list("clients", "hyperkube", "master", "node", "sdn-ovs") {
				fmt.Fprintf(&parts, "%%package %[1]s\nSummary: x\n%%description %[1]s\n%%files %[1]s\n", part)
			}
			s.write(top+".spec", spec+parts.String())
			s.Run(s.t, "rpmbuild --quiet -bb --define '_topdir "+top+"' "+top+".spec")
		}
		s.Run(s.t, "createrepo_c --quiet "+top+"/RPMS")
		s.serve(8080, http.FileServer(http.Dir(top+"/RPMS")))
		s.set(`openshift_additional_repos=[{'id': 'own', 'name': 'own', 'baseurl': 'http://192.0.2.1:8080/', 'enabled': 1}]`)
	}
}

func (s *scene) serve(port int, handler http.Handler) {
	if err := s.Serve(port, handler); err != nil {
		s.t.Fatal(err)
	}
}

func repoFile(lines string) func(*scene) {
	return func(s *scene) { s.write(s.Hosts[0].Path("/etc/yum.repos.d/it's mine.repo"), lines) }
}

func TestPackages(t *testing.T) {
	play(t, map[string]scenario{
		"pinned build on offer": {pose: repository("3.11.0-1.el7.git.0.62803d0")},
		"pinned in full":        {pose: both(repository("3.11.0-1.el7"), vars("openshift_pkg_version=-3.11.0-1.el7"))},
		"pinned build absent": {pose: both(repository("3.11.0-1.el7"), vars("openshift_pkg_version=-3.11.5")),
			want: list("h1 error package-unavailable"), says: list("origin-node-3.11.5", "on offer (3.11.0-1.el7)")},
		"no origin repository":            {pose: vars("openshift_additional_repos=[]"), want: list("h1 error package-unavailable")},
		"bad build beside the pinned one": {release: "3.7", pose: repository("3.7.1-1.el7.git.0.0a2d6a1", "3.7.2-1.el7")},
		"bad build is the newest": {release: "3.7", pose: both(repository("3.7.1-1.el7.git.0.0a2d6a1"), vars("openshift_pkg_version=")),
			want: list("h1 error package-known-bad"), says: list("origin-3.7.1-1.el7.git.0.0a2d6a1")},
		"later release on offer": {release: "3.7", pose: repository("3.7.2-1.el7", "3.10.0-1.el7"), want: list("h1 error package-of-later-release")},
		"added repository is dead": {want: list("h1 error repository-unreachable"), says: list("openshift_additional_repos"),
			pose: vars(`openshift_additional_repos=[{'name': 'own', 'baseurl': 'http://192.0.2.1:81/', 'enabled': 1}]`)},
		"optional and disabled ones": {want: list("h1 warning repository-unreachable"),
			pose: repoFile("[a]\r\nbaseurl = http://192.0.2.1:81/\r\nskip_if_unavailable=True\r\n[b]\r\nenabled = 0\r\nbaseurl=http://192.0.2.1:81/\r\n")},
		"second address answers": {pose: repoFile("[a]\nbaseurl=http://192.0.2.1:81/\n  http://mirror.example.test/$releasever/$basearch\n")},
		"a web page is no repository": {want: list("h1 error repository-unreachable"), pose: func(s *scene) {
			s.serve(8080, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in</html>") }))
			repoFile("[a]\nbaseurl=http://192.0.2.1:8080/\n")(s)
		}},
		"mirror list": {pose: func(s *scene) {
			s.serve(8080, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				fmt.Fprintln(w, "# near you\nhttp://mirror.example.test/os/")
			}))
			repoFile("[a]\nmirrorlist=http://192.0.2.1:8080/?arch=$basearch\n")(s)
		}},
		"the vault is out of reach too": {want: list("h1 error centos-mirrors-gone"), says: list("originate_package_mirror"),
			pose: both(shell(deadMirrors), vars("originate_package_mirror=http://192.0.2.1:81/centos"))},
	})
}

func TestRepositoryFileStaysText(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1, "3.11")
	repoFile("[it's $(touch /tmp/ran)]\nbaseurl=http://192.0.2.1:81/\n[a]\nbaseurl=http://user:hunter22@192.0.2.1:81/'`touch${IFS}/tmp/ran`\"?token=hunter22\n")(s)
	if shown := s.expect("h1 error repository-unreachable").Findings.Render(0); strings.Contains(shown, "hunter22") {
		t.Errorf("the password shows:\n%s", shown)
	}
	s.on(1, "test ! -e /tmp/ran")
}

// registry runs a real one behind a password, and fills it with every image but the one named.
func registry(lacking, manifestType string) func(*scene) {
	return func(s *scene) {
		hash, _ := bcrypt.GenerateFromPassword([]byte(`pa"ss\word`), bcrypt.MinCost)
		s.write(s.Home+"/htpasswd", "puller:"+string(hash))
		s.write(s.Home+"/registry.yml", fmt.Sprintf("{version: 0.1, storage: {inmemory: {}}, http: {addr: '192.0.2.1:5000'}, "+
			"auth: {htpasswd: {realm: lab, path: %s/htpasswd}}}", s.Home))
		s.background(0, 5000, testenv.Program(s.t, "docker-registry")+" serve ~/registry.yml")
		s.set("oreg_url=registry.example.test:5000/openshift/origin-${component}:${version}", "oreg_auth_user=puller", `oreg_auth_password=pa"ss\word`,
			"openshift_docker_insecure_registries=registry.example.test:5000", "openshift_enable_service_catalog=False", "openshift_cluster_monitoring_operator_install=False")
		config := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte("{}")))
		s.write(s.Home+"/manifest", fmt.Sprintf(`{"schemaVersion": 2, "mediaType": %q, "layers": [],
			"config": {"mediaType": "application/vnd.docker.container.image.v1+json", "size": 2, "digest": %q}}`, manifestType, config))
		var script strings.Builder
		fmt.Fprintln(&script, `push() { curl -sSf -u 'puller:pa"ss\word' "$@"; }`)
		for _, image := range s.cluster().Install().Images() {
			name, ours := strings.CutPrefix(image.Reference, "registry.example.test:5000/")
			if path, tag, _ := strings.Cut(name, ":"); ours && !strings.HasSuffix(path, "/"+lacking) {
				fmt.Fprintf(&script, `upload=$(push -X POST -o /dev/null -w '%%header{location}' %[1]s/blobs/uploads/)
					push -X PUT -H 'Content-Type: application/octet-stream' -d '{}' "$upload&digest=%[2]s"
					push -X PUT -H 'Content-Type: %[3]s' --data-binary @$HOME/manifest %[1]s/manifests/%[4]s`+"\n",
					"http://192.0.2.1:5000/v2/"+path, config, manifestType, tag)
			}
		}
		s.Run(s.t, script.String())
	}
}

func TestImages(t *testing.T) {
	const v2, oci = "application/vnd.docker.distribution.manifest.v2+json", "application/vnd.oci.image.manifest.v1+json"
	play(t, map[string]scenario{
		"all there":      {hosts: 2, pose: registry("", v2)},
		"one is missing": {hosts: 2, pose: registry("origin-pod", v2), want: list("h1 error image-missing"), says: list("origin-pod:v3.11")},
		"missing, but loaded by hand": {pose: both(registry("origin-pod", v2), func(s *scene) {
			s.on(1, "systemctl start docker")
			s.poseProgram(1, "docker", `[ $1 = images ] && echo registry.example.test:5000/openshift/origin-pod:v3.11 || /usr/bin/docker "$@"`)
		})},
		"wrong password": {pose: both(registry("", v2), vars("oreg_auth_password=wrong")), want: list("h1 error image-denied")},
		"oci format":     {pose: registry("", oci), want: list("h1 error image-format")},
		"no tls":         {pose: both(registry("", v2), vars("openshift_docker_insecure_registries=")), want: list("h1 error registry-unreachable")},
		"one node is cut off": {hosts: 2, want: list("h2 error registry-unreachable"),
			pose: func(s *scene) { s.on(2, "echo 192.0.2.12 quay.io >>/etc/hosts") }},
		"docker's own proxy is dead": {want: list("h1 error registry-unreachable"), says: list("port 81"),
			pose: shell(`echo "HTTPS_PROXY='http://192.0.2.1:81'" >/etc/sysconfig/docker`)},
		"bearer tokens": {pose: func(s *scene) {
			s.serve(5000, http.HandlerFunc(demandToken))
			s.set("oreg_url=192.0.2.1:5000/openshift/origin-${component}:${version}", "openshift_docker_options=--insecure-registry=192.0.2.0/24",
				"oreg_auth_user=puller", "oreg_auth_password=password")
		}},
	})
}

// demandToken follows the token protocol of the public registries.
func demandToken(w http.ResponseWriter, r *http.Request) {
	name, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/v2/"), "/manifests/")
	if user, _, _ := r.BasicAuth(); r.URL.Path == "/token" && user == "puller" && r.FormValue("service") == "lab" {
		fmt.Fprintf(w, `{"token": %q, "expires_in": 300}`, r.FormValue("scope"))
	} else if r.Header.Get("Authorization") != "Bearer repository:"+name+":pull" {
		w.Header().Set("WWW-Authenticate", `Bearer realm="http://192.0.2.1:5000/token",service="lab"`)
		w.WriteHeader(http.StatusUnauthorized)
	}
}

func TestHostsAskThroughTheirProxy(t *testing.T) {
	t.Parallel()
	s := newScene(t, 1, "3.11")
	s.serve(3128, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		client, _, _ := http.NewResponseController(w).Hijack()
		defer client.Close()
		site, err := s.Dial(lab.Gateway + ":443")
		if err != nil {
			return
		}
		defer site.Close()
		fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
		go io.Copy(client, site) //nolint:errcheck // either side may hang up first
		_, _ = io.Copy(site, client)
	}))
	s.on(1, "ip rule add dport 443 prohibit")
	s.set("openshift_https_proxy=http://192.0.2.1:3128")
	s.Ignore = list("download-unreachable")
	s.says(s.expect("h1 error repository-unreachable", "h1 error repository-unreachable", "h1 error repository-unreachable"), "proxy= in /etc/yum.conf")
	s.Ignore = nil
	s.on(1, "echo proxy=http://192.0.2.1:3128 >>/etc/yum.conf")
	s.expect()
	s.set("openshift_no_proxy=.quay.io")
	s.expect("h1 error registry-unreachable")
}
