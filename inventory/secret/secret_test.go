package secret

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"originate/inventory"
)

func TestIsName(t *testing.T) {
	for name := range strings.FieldsSeq(`oreg_auth_password bindPassword clientSecret ansible_ssh_pass rhsub_pass token
		openshift_master_htpasswd_users openshift_master_session_auth_secrets openshift_cloudprovider_aws_secret_key
		openshift_hosted_registry_storage_s3_secretkey openshift_storage_glusterfs_heketi_admin_key client-key-data AWS_SECRET_ACCESS_KEY`) {
		if !IsName(name) {
			t.Errorf("%s is not taken for a secret", name)
		}
	}
	for name := range strings.FieldsSeq(`openshift_master_htpasswd_file openshift_master_access_token_max_seconds keyfile bypass PWD
		openshift_logging_image_pull_secret ansible_ssh_private_key_file openshift_master_manage_htpasswd openshift_ca_key`) {
		if IsName(name) {
			t.Errorf("%s is taken for a secret", name)
		}
	}
}

func TestRedactByPattern(t *testing.T) {
	// The secret is what stands between « and ».
	for _, marked := range []string{
		`oreg_auth_password=«two words»`,
		`#  rhsub_pass = «x»`,
		`h1 ansible_ssh_pass=«a,b» ansible_user=root`,
		`h1 ansible_ssh_pass= ansible_user=root`,
		`  bindPassword: «it is»`,
		`{"password": "«a\"b»", "user": "me", "token": null}`,
		`"{\"clientSecret\": \"«a\\\"b»\", \"x\": 1}"`,
		`{u'bindPassword': u'«p»', u'url': u'ldap://h:389/ou=a?uid=a@b'}`,
		`openshift_master_htpasswd_users={'admin': '«x»', 'dev': '«y»'}`,
		`m1 openshift_master_htpasswd_users="{'admin': '«x»'}" a=1`,
		`proxy http://me:«p@ss/w»@proxy:3128,http://other:80/a@b`,
		`admin:«$apr1$abcdefgh$0123456789abcdefghijkl» ok`,
		`"cmd": "docker login -u me -p «x» host; mkdir -q x"`,
		`"cmd": "oc get --token=«abc»", "argv": ["--password", "«x»"]`,
		`{‘bindPassword’: ‘«a b»’, ‘url’: ‘x’}`,
		`openshift_http_proxy=me:«pw»@proxy:3128 https_proxy=http://proxy:3128 no_proxy=a:80,b`,
		`Authorization: «Bearer abc»`,
		`"-----BEGIN RSA PRIVATE KEY-----«\nMIIE\n»-----END RSA PRIVATE KEY-----"`,
		`oreg_auth_password={{ lookup('env', 'PASSWORD') }}`,
		`oreg_auth_password={{ '«hunter2»' }}`,
		`TASK [create secret : copy] Permission denied (publickey,password). mkdir -p /x`,
	} {
		text := strings.NewReplacer("«", "", "»", "").Replace(marked)
		want := regexp.MustCompile("«.*?»").ReplaceAllString(marked, Mask)
		if got := Redact(text); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestKnownSecretsInEveryForm(t *testing.T) {
	const password = `pä"ss w/rd\'9`
	asJSON, _ := json.Marshal(password)
	twice, _ := json.Marshal(string(asJSON))
	r := NewRedactor(password, "redhat", "ab")
	for _, form := range []string{
		password, string(asJSON), string(twice), url.QueryEscape(password), `p\u00e4\"ss w/rd\\'9`, `p\xe4"ss w/rd\\\'9`,
		base64.StdEncoding.EncodeToString([]byte("me:" + password)), base64.StdEncoding.EncodeToString([]byte("you:" + password)),
	} {
		if got := r.Redact("x " + form + " y"); !strings.Contains(got, Mask) || len(got) > len("x  y"+Mask)+10 {
			t.Errorf("%s became %s", form, got)
		}
	}
	if got := r.Redact("ab /etc/redhat-release registry.redhat.io said redhat."); got != "ab /etc/redhat-release registry.redhat.io said REDACTED." {
		t.Errorf("short secrets gave %q", got)
	}
}

func TestSource(t *testing.T) {
	const text = `[nodes]
n[1:2] ansible_ssh_pass="a b" ansible_user=root
[nodes:vars]
# rhsub_pass=older
ansible_become_pass=root
idp=[{"name": "ldap", "insecure": true, "bindPassword": "s3cret-bind"}]
openshift_http_proxy=http://me:pr0xy@proxy:3128
other=me:pr0xy@proxy:3128
oreg_auth_password={{ vaulted }}
vaulted=indirect
`
	const want = `[nodes]
n[1:2] ansible_ssh_pass=REDACTED ansible_user=root
[nodes:vars]
# rhsub_pass=REDACTED
ansible_become_pass=REDACTED
idp=[{'name': 'ldap', 'insecure': True, 'bindPassword': 'REDACTED'}]
openshift_http_proxy=http://me:REDACTED@proxy:3128
other=me:REDACTED@proxy:3128
oreg_auth_password={{ vaulted }}
vaulted=REDACTED
`
	inv := inventory.Parse("hosts", []byte(text))
	if got := Source(inv, inv.Files[0]); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := Values(inv); !slices.Equal(got, []string{"a b", "indirect", "pr0xy", "root", "s3cret-bind"}) {
		t.Errorf("values = %q", got)
	}
}

func FuzzRedact(f *testing.F) {
	f.Add("a password=\"x\" http://u:p@h --token t\n-----BEGIN PRIVATE KEY-----\nx", "secret\n")
	f.Fuzz(func(t *testing.T, text, secret string) {
		if got := NewRedactor(secret).Redact(text); strings.Count(got, "\n") != strings.Count(text, "\n") {
			t.Errorf("the number of lines changed: %q", got)
		}
	})
}

func BenchmarkRedact(b *testing.B) {
	line := `ok: [master1.example.com] => {"changed": false, "cmd": "oc get pods --config=/etc/origin/master/admin.kubeconfig", "rc": 0}` + "\n"
	text, r := strings.Repeat(line, 1000), NewRedactor("s3cret-bind", "pa$$ word")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		r.Redact(text)
	}
}
