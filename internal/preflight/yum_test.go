package preflight_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// site serves a few files from the gateway's port 8080.
func site(files map[string]string) func(*scene) {
	return func(s *scene) {
		s.serve(8080, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			content, ok := files[r.URL.Path]
			if !ok {
				w.WriteHeader(http.StatusNotFound)
			}
			fmt.Fprint(w, content)
		}))
	}
}

// repomd takes each file's type, then its name.
func repomd(typesAndNames ...string) string {
	var index strings.Builder
	for i := 0; i < len(typesAndNames); i += 2 {
		fmt.Fprintf(&index, "<data type=%q>\n<location href=%q/>\n</data>", typesAndNames[i], typesAndNames[i+1])
	}
	return "<repomd>" + index.String() + "</repomd>"
}

func TestRepositoriesAreReadAsYumReadsThem(t *testing.T) {
	const dead, here = "baseurl=http://192.0.2.1:81/\n", "http://192.0.2.1:8080"
	unreachable := list("h1 error repository-unreachable")
	play(t, map[string]scenario{
		"ways to be left out": {pose: repoFile("[a]\nEnabled=0\n" + dead + "[b]\nenabled=0 # retired\n" + dead + "[bad id]\n" + dead + "[main]\n" + dead)},
		"comment and indent":  {pose: repoFile("[a]\nenabled=0\n  [b]\nenabled=1 ; for now\n" + dead), want: unreachable, says: list("repository b ")},
		"in yum.conf":         {pose: shell(`printf 'skip_if_unavailable=1\n[a]\n` + dead + `' >>/etc/yum.conf`), want: unreachable, says: list("/etc/yum.conf")},
		"in another folder":   {pose: both(repoFile("[a]\n"+dead), shell("cd /etc; cp -r yum.repos.d r; rm r/it*; echo reposdir=/etc/r >>yum.conf"))},
		"lost certificate":    {pose: repoFile("[a]\nsslclientcert=/gone.pem\n" + dead), want: list("h1 warning repository-unreachable")},
		"variables": {pose: both(site(map[string]string{"/a&b|c/7/$archive/repodata/repomd.xml": repomd()}),
			shell("mkdir -p /etc/yum/vars; cd /etc/yum/vars; echo no >site; echo 'a&b|c' >site_path; echo 0 >extras"),
			repoFile("[a]\nbaseurl="+here+"/$site_path/$RELEASEVER/$archive\n[b]\nenabled=$extras\n"+dead))},
		"third mirror answers": {pose: both(repoFile("[a]\nmirrorlist="+here+"/list\n"), site(map[string]string{
			"/list": here + "/x\r\n" + here + "/y\r\n" + here + "/$releasever\r\n", "/7/repodata/repomd.xml": repomd()}))},
		"metalink": {pose: both(repoFile("[a]\nmetalink="+here+"/list\n"), site(map[string]string{"/repodata/repomd.xml": repomd(),
			"/list": `<url protocol="rsync">rsync://192.0.2.1/repodata/repomd.xml</url>` + "\n" + ` <url protocol="http">` + here + "/repodata/repomd.xml</url>"}))},
		"zstd alone": {want: list("h1 error repository-format"), pose: both(repoFile("[a]\nbaseurl="+here),
			site(map[string]string{"/repodata/repomd.xml": repomd("primary", "p.xml.zst", "group_gz", "g.xml.gz")}))},
		"zstd beside a database": {pose: both(repoFile("[a]\nbaseurl="+here),
			site(map[string]string{"/repodata/repomd.xml": repomd("primary", "p.xml.zst", "primary_db", "p.sqlite.bz2")}))},
		"later release for another machine": {pose: both(repoFile("[a]\nbaseurl="+here), site(map[string]string{
			"/repodata/repomd.xml": repomd("primary", "p.xml"),
			"/p.xml":               `<name>origin</name><arch>src</arch><version epoch="0" ver="4.0.0" rel="1"/><name>origin-node</name><arch>s390x</arch><version epoch="0" ver="4.0.0" rel="1"/>`}))},
	})
}
