package preflight

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"originate/inventory/openshift"
	"originate/pinning"
)

const (
	epelVariable = "openshift_epel_rpm_url"
	stockEPEL    = "https://dl.fedoraproject.org/pub/epel/epel-release-latest-7.noarch.rpm"
	// fromInventory stands for the file of a repository that the playbooks have yet to write.
	fromInventory = "inventory"
	vaultKey      = "vault"
)

// vault is where prepare.yml points CentOS 7's repositories.
func (h *host) vault() string {
	return h.cluster.Release.Repositories(pinning.Mirror{Packages: h.text("originate_package_mirror")}).Vault
}

func (h *host) addedRepositories() []openshift.Repository {
	return slices.DeleteFunc(h.cluster.Repositories(), func(r openshift.Repository) bool { return !r.Enabled || r.BaseURL == "" })
}

// downloads gives the single files that the playbooks fetch, by what they are.
func (h *host) downloads() map[string]string {
	files := map[string]string{}
	if h.reads(epelVariable) && !h.isEnterprise() && h.value(epelVariable).Known() == h.value(epelVariable).IsSet() {
		files["the EPEL package of "+epelVariable] = cmp.Or(h.text(epelVariable), stockEPEL)
	}
	for _, r := range h.addedRepositories() {
		files["the signing key of the repository "+r.ID] = r.GPGKey
	}
	for what, address := range files {
		if !strings.HasPrefix(address, "http") || strings.Contains(address, " ") {
			delete(files, what)
		}
	}
	return files
}

func (h *host) askForPackages(s *script) {
	if len(h.neededRPMs()) > 0 {
		s.set("packages", h.cluster.Deployment.Package())
	}
	s.calls.WriteString("yum_settings\n")
	s.call("own_repositories")
	for _, r := range h.addedRepositories() {
		fmt.Fprintf(&s.calls, "(repo_id=%s repo_file=%s repo_baseurl=%s", shellescape.Quote(r.ID), fromInventory, shellescape.Quote(r.BaseURL))
		for _, item := range h.cluster.Value("openshift_additional_repos").Items() {
			for _, key := range []string{"sslverify", "sslcacert", "sslclientcert", "sslclientkey"} {
				if item.Get("baseurl").Text() == r.BaseURL && item.Get(key).IsSet() {
					fmt.Fprintf(&s.calls, " repo_%s=%s", key, shellescape.Quote(item.Get(key).Text()))
				}
			}
		}
		s.calls.WriteString("; repository) &\n")
	}
	for what, address := range h.downloads() {
		s.call("answers", what, address)
	}
	s.call("vault_answers", vaultKey, h.vault()+"/os/x86_64/repodata/repomd.xml")
}

// deadRepositories leaves out those of a host that does not use yum, or on which they could not be tried.
func (h *host) deadRepositories(moved bool) []repository {
	if h.facts.atomic || slices.Contains(h.facts.missingTools, "curl") {
		return nil
	}
	dead := slices.DeleteFunc(slices.Clone(h.facts.repositories), func(r repository) bool {
		replaced := r.file != fromInventory && slices.ContainsFunc(h.addedRepositories(), func(added openshift.Repository) bool { return added.ID == r.id })
		return r.trouble == "" || replaced || h.hasMoved(r) != moved
	})
	slices.SortFunc(dead, func(a, b repository) int { return cmp.Compare(a.id, b.id) })
	return dead
}

// hasMoved holds for a repository on the closed mirrors, or on the vault where the user has a copy of that.
func (h *host) hasMoved(r repository) bool {
	public := h.cluster.Release.Repositories(pinning.Mirror{}).Vault
	closed := strings.Contains(r.address, "//mirrorlist.centos.org") || strings.Contains(r.address, "//mirror.centos.org/")
	return closed || r.file != fromInventory && strings.HasPrefix(r.address, public+"/") && h.vault() != public
}

func repositoryRules() []rule {
	const yumStops = "yum stops at a repository that does not answer, so the first task that installs a package fails."
	return []rule{{
		id: "centos-mirrors-gone", area: Packages, summary: "A repository is on the CentOS 7 mirrors, which closed at its end of life",
		why: yumStops, judge: judgeClosedMirrors,
	}, {
		id: "repository-unreachable", area: Packages, summary: "A yum repository does not answer a host", why: yumStops,
		judge: func(h *host, found report) {
			for _, r := range h.deadRepositories(false) {
				fix := fmt.Sprintf("Correct it in %s, or set enabled=0 there.", r.file)
				if r.file == fromInventory {
					fix = "Correct its baseurl in openshift_additional_repos."
				}
				// A cloud's RHUI answers only to yum, whose plugin adds the credentials.
				found("The repository %s does not answer.", r.id).quoting(withoutLogin(r.address), r.trouble).
					fix("%s%s", fix, h.proxyAdvice()).onlyWarnIf(r.optional || strings.Contains(r.address, "rhui"))
			}
		},
	}, {
		id: "repository-format", area: Packages, summary: "A repository's package list is compressed in a way that yum cannot read",
		why: "createrepo_c 1.0 and later use zstd unless told otherwise. yum stops at such a list, so the first task that installs a package fails.",
		judge: func(h *host, found report) {
			if len(h.facts.zstd) > 0 && h.facts.os.isEL7() && !h.facts.atomic {
				found("The package list of %s is compressed with zstd.", some(slices.Sorted(slices.Values(h.facts.zstd)))).
					fix("Index the repository again with: createrepo_c --general-compress-type=gz FOLDER")
			}
		},
	}, {
		id: "download-unreachable", area: Packages, summary: "A signing key or the EPEL package cannot be fetched by a host",
		why: "The task that needs the file fails.",
		judge: func(h *host, found report) {
			files := h.downloads()
			for _, what := range slices.Sorted(maps.Keys(files)) {
				if trouble := h.facts.answers[what]; trouble != "" && !h.facts.atomic && h.facts.os.isEL7() && !slices.Contains(h.facts.missingTools, "curl") {
					found("This host cannot fetch %s.", what).quoting(withoutLogin(files[what]), trouble).
						fix("Give the inventory an address that answers; 'originate explain %s' has today's.%s", h.cluster.Release.Name, h.proxyAdvice())
				}
			}
		},
	}}
}

func judgeClosedMirrors(h *host, found report) {
	var ids, evidence []string
	for _, r := range h.deadRepositories(true) {
		if r.file == fromInventory {
			found("The playbooks would add the repository %s from mirror.centos.org, which closed at CentOS 7's end of life.", r.id).quoting(r.address, r.trouble).
				fix("Set openshift_enable_origin_repo=False, and list %s in openshift_additional_repos.",
					h.cluster.Release.Repositories(pinning.Mirror{Packages: h.vault()}).Origin)
			continue
		}
		ids, evidence = append(ids, r.id), []string{withoutLogin(r.address), r.trouble}
	}
	if len(ids) == 0 {
		return
	}
	v := found("These repositories are on mirrors that closed at CentOS 7's end of life: %s.", some(ids)).quoting(evidence...)
	switch trouble := h.facts.answers[vaultKey]; {
	case h.facts.os.id != "centos" || !h.facts.os.isEL7():
		v.fix("Disable them in /etc/yum.repos.d.")
	case trouble != "":
		v.fix("They must point at %s, but this host cannot reach that either. Mend its way out, or name a copy in originate_package_mirror.%s",
			h.vault(), h.proxyAdvice()).quoting(trouble)
	default:
		v.fix("Point them at %s.", h.vault()).mendedBy(h.step("repositories", "point the CentOS 7 repositories at %s, keeping the original files", withoutLogin(h.vault())))
	}
}

func (h *host) proxyAdvice() string {
	if proxy := h.cluster.Proxy(); proxy.HTTP == "" && proxy.HTTPS == "" {
		return ""
	}
	return " yum does not use the inventory's proxy: it needs proxy= in /etc/yum.conf."
}

// withoutLogin drops the password that an address on a host may hold.
func withoutLogin(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	parsed.User = nil
	if parsed.Host != "mirrorlist.centos.org" {
		parsed.RawQuery = ""
	}
	return parsed.String()
}
