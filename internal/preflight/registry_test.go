package preflight_test

import (
	"fmt"
	"net/http"
	"testing"

	"originate/internal/testenv"
)

const ownRegistry = "oreg_url=registry.example.test:5000/openshift/origin-${component}:${version}"

// challenging answers with its challenges until it is shown the token a/b=, which /token gives out with the status.
func challenging(status int, challenges ...string) func(*scene) {
	return func(s *scene) {
		s.set(ownRegistry, "openshift_docker_insecure_registries=10.0.0.0/8,192.0.2.0/25")
		s.serve(5000, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/token" && r.FormValue("service") == "lab" {
				w.WriteHeader(status)
				fmt.Fprint(w, `{"access_token":"a\/b\u003d","token":""}`)
			} else if r.Header.Get("Authorization") != "Bearer a/b=" {
				w.Header()["WWW-Authenticate"] = challenges
				w.WriteHeader(http.StatusUnauthorized)
			}
		}))
	}
}

// mutualTLS runs a real, empty registry that only a host with its certificate and key can talk to.
func mutualTLS(s *scene) {
	s.Run(s.t, `cd; for name in own other; do openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=$name \
		-addext subjectAltName=DNS:registry.example.test -keyout $name.key -out $name.crt; done`)
	s.write(s.Home+"/registry.yml", fmt.Sprintf("{version: 0.1, storage: {inmemory: {}}, http: {addr: '192.0.2.1:5000', "+
		"tls: {certificate: %[1]s/own.crt, key: %[1]s/own.key, clientcas: [%[1]s/own.crt]}}}", s.Home))
	s.background(0, 5000, testenv.Program(s.t, "docker-registry")+" serve ~/registry.yml")
	const folder = "/etc/docker/certs.d/registry.example.test:5000/"
	s.on(1, "mkdir -p "+folder)
	for to, from := range map[string]string{"a.crt": "other.crt", "b.crt": "own.crt", "c.crt": "other.crt", "client.cert": "own.crt", "client.key": "own.key"} {
		s.write(s.Hosts[0].Path(folder+to), s.Run(s.t, "cat ~/"+from))
	}
	s.set(ownRegistry)
}

func TestRegistriesAreAskedAsDockerAsks(t *testing.T) {
	const bearer = `Bearer realm="http://192.0.2.1:5000/token",service="lab"`
	unreachable := list("h1 error registry-unreachable")
	play(t, map[string]scenario{
		"two challenges, loosely spelt": {pose: challenging(http.StatusOK, `bearer Service=lab, Realm="http://192.0.2.1:5000/token"`, `Basic realm="x"`)},
		"token service out of reach":    {pose: challenging(http.StatusOK, `Bearer realm="http://192.0.2.1:81/token"`), want: unreachable, says: list("port 81")},
		"token service broken":          {pose: challenging(http.StatusBadGateway, bearer), want: unreachable, says: list("502")},
		"outside the insecure networks": {pose: both(challenging(http.StatusOK, bearer), vars("openshift_docker_insecure_registries=192.0.2.128/25")), want: unreachable},
		"certificates of its own":       {pose: mutualTLS, want: list("h1 error image-missing")},
		"docker hub cut off":            {pose: shell("echo 192.0.2.11 registry-1.docker.io >>/etc/hosts"), want: unreachable},
		"docker hub through a mirror": {pose: func(s *scene) {
			s.on(1, "echo 192.0.2.11 registry-1.docker.io >>/etc/hosts")
			s.serve(5000, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
			s.set("openshift_docker_options=--registry-mirror=http://192.0.2.1:5000/")
		}},
	})
}
