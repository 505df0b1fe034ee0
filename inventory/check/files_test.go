package check

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func write(t *testing.T, path, content string, mode os.FileMode) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), mode); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(path, mode); err != nil {
		t.Fatal(err)
	}
	return path
}

func selfSigned(t *testing.T, validFor time.Duration) (certificate, key string) {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(rand.Reader)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(validFor)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		t.Fatal(err)
	}
	keyDER, _ := x509.MarshalPKCS8PrivateKey(private)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})), string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}))
}

func TestCertificateFiles(t *testing.T) {
	current, key := selfSigned(t, time.Hour)
	expired, expiredKey := selfSigned(t, -time.Hour)
	for name, c := range map[string]struct{ certificate, key, want string }{
		"good":        {current, key, ""},
		"expired":     {expired, expiredKey, "error certificate-unusable"},
		"another key": {current, expiredKey, "error certificate-unusable"},
		"not PEM":     {"0\x82\x03", key, "error certificate-unusable"},
		"a chain":     {current + expired, key, "error certificate-unusable"},
		"in a vault":  {current, "$ANSIBLE_VAULT;1.1;AES256\n00", ""},
	} {
		dir := t.TempDir()
		setting := fmt.Sprintf("%s={'certfile': '%s', 'keyfile': '%s'}", caCertificateVariable,
			write(t, filepath.Join(dir, "ca.crt"), c.certificate, 0o600), write(t, filepath.Join(dir, "ca.key"), c.key, 0o600))
		if got := outline(checkFile(t, write(t, filepath.Join(dir, "hosts"), changed(t, "3.11", setting), 0o600), Options{})); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestMissingFileStopsOnlyAnInstall(t *testing.T) {
	dir := t.TempDir()
	path := write(t, filepath.Join(dir, "hosts"), changed(t, "3.11", "openshift_master_ldap_ca_file="+filepath.Join(dir, "absent")), 0o600)
	for want, opts := range map[string]Options{"warning file-missing": {}, "error file-missing": {Installing: true}, "": {NoFiles: true}} {
		if got := outline(checkFile(t, path, opts)); got != want {
			t.Errorf("%+v: got %q, want %q", opts, got, want)
		}
	}
}

func TestReadableSecrets(t *testing.T) {
	for _, c := range []struct {
		line string
		mode os.FileMode
		want string
	}{
		{"oreg_auth_password=opensesame", 0o644, "warning secrets-readable"},
		{"oreg_auth_password=opensesame", 0o600, ""},
		{"oreg_auth_password={{ vaulted }}", 0o644, ""},
	} {
		if got := outline(checkFile(t, write(t, filepath.Join(t.TempDir(), "hosts"), changed(t, "3.11", c.line), c.mode), Options{})); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestASecretJoinedToAnotherSettingIsHidden(t *testing.T) {
	findings := checkText(changed(t, "3.11", "oreg_auth_user=me oreg_auth_password=hunter22"), Options{}).Findings()
	if shown := findings.Render(0); outline(findings) != "error settings-on-one-line" || strings.Contains(shown, "hunter22") {
		t.Error(shown)
	}
}
