package lab

import (
	"compress/gzip"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// sites are the names behind which the gateway poses as a package mirror and an image registry.
// The closed CentOS mirrors are not among them.
var sites = []string{
	"vault.centos.org", "www.centos.org", "archives.fedoraproject.org", "quay.io", "docker.io", "registry-1.docker.io",
	"registry.access.redhat.com", "registry.redhat.io", "registry.fedoraproject.org", "mirror." + Domain, "registry." + Domain,
}

// originBuilds is what each Origin repository offers.
var originBuilds = map[string]string{"36": "3.6.1", "37": "3.7.2", "39": "3.9.0", "310": "3.10.0", "311": "3.11.0"}

// Serve answers HTTP on a port of the gateway until the lab ends.
func (l *Lab) Serve(port int, handler http.Handler) error {
	return l.serve(port, handler, (*http.Server).Serve)
}

func (l *Lab) serve(port int, handler http.Handler, run func(*http.Server, net.Listener) error) error {
	return l.control.inNetwork(func() error {
		listener, err := net.Listen("tcp4", fmt.Sprintf("%s:%d", Gateway, port))
		if err != nil {
			return err
		}
		server := &http.Server{Handler: handler, ErrorLog: log.New(io.Discard, "", 0)}
		l.services = append(l.services, server)
		go func() { _ = run(server, listener) }()
		return nil
	})
}

func (l *Lab) serveInternet() error {
	for _, site := range sites {
		l.Resolve(site, Gateway)
	}
	certificate, key := filepath.Join(l.dir, "internet.crt"), filepath.Join(l.dir, "internet.key")
	request := l.Command("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=lab",
		"-addext", "subjectAltName=DNS:"+strings.Join(sites, ",DNS:"), "-out", certificate, "-keyout", key)
	request.Dir = os.TempDir()
	if out, err := request.CombinedOutput(); err != nil {
		return fmt.Errorf("openssl: %w: %s", err, out)
	}
	if err := l.Serve(80, http.HandlerFunc(haveEverything)); err != nil {
		return err
	}
	return l.serve(443, http.HandlerFunc(haveEverything), func(s *http.Server, listener net.Listener) error {
		return s.ServeTLS(listener, certificate, key)
	})
}

var originRepository = regexp.MustCompile(`/openshift-origin(\d+)/`)

func haveEverything(w http.ResponseWriter, r *http.Request) {
	switch {
	case strings.HasSuffix(r.URL.Path, "/repomd.xml"):
		fmt.Fprintln(w, `<repomd><data type="primary"><location href="repodata/primary.xml.gz"/></data></repomd>`)
	case strings.HasSuffix(r.URL.Path, "/primary.xml.gz"):
		list := gzip.NewWriter(w)
		defer list.Close()
		if match := originRepository.FindStringSubmatch(r.URL.Path); match != nil {
			for _, suffix := range []string{"", "-master", "-node", "-clients", "-hyperkube", "-sdn-ovs"} {
				fmt.Fprintf(list, "<package><name>origin%s</name><version epoch=\"0\" ver=%q rel=\"1.el7\"/></package>\n", suffix, originBuilds[match[1]])
			}
		}
	case strings.Contains(r.URL.Path, "/manifests/"):
		w.Header().Set("Content-Type", "application/vnd.docker.distribution.manifest.v2+json")
	}
}

// Dial connects to an address in the lab, as a server on the gateway would.
func (l *Lab) Dial(address string) (connection net.Conn, err error) {
	err = l.control.inNetwork(func() (err error) {
		connection, err = net.Dial("tcp4", address)
		return err
	})
	return connection, err
}
