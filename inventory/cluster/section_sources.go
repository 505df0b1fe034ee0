package cluster

import (
	"cmp"
	"slices"
	"strings"

	"originate/internal/fault"
	"originate/inventory"
	"originate/pinning"
)

const (
	// mirrorVariable tells prepare.yml where CentOS's own packages are. The playbooks do not read it.
	mirrorVariable = "originate_package_mirror"

	imageURL           = "oreg_url"
	additionalRepos    = "openshift_additional_repos"
	insecureRegistries = "openshift_docker_insecure_registries"
	registryUser       = "oreg_auth_user"
	registryPassword   = "oreg_auth_password"
	registrySecret     = "originate_registry_password"
)

func sourcesSection() *Section {
	mirror := &Question{
		Flag: "mirror", Title: "Private mirror", Kind: List, Variables: []string{imageURL, additionalRepos, mirrorVariable},
		Help: "A package mirror as a URL (http://mirror.example.com/centos/7), an image registry as HOST:PORT (registry.example.com:5000), or both. " +
			"`originate explain RELEASE --images` lists what the registry must hold.",
		get: func(s *Spec) string {
			return strings.TrimSpace(s.Sources.Mirror.Packages + "\n" + s.Sources.Mirror.Registry)
		},
		set: (*Spec).setMirror, notes: (*Spec).sourceNotes,
	}
	questions := []*Question{
		mirror,
		toggleFor(Question{
			Flag: "registry-insecure", Title: "Registry without TLS", when: "with a private registry", Variables: []string{insecureRegistries},
			Help:    "Pull from the private registry over plain HTTP, or without checking its certificate.",
			applies: func(s *Spec) bool { return s.Sources.Mirror.Registry != "" },
		}, func(s *Spec) *Toggle { return &s.Sources.Insecure }, func(s *Spec) bool { return s.Sources.Insecure == On }),
		textOf(Question{
			Flag: "registry-user", Title: "Registry user", when: "with enterprise or a private registry", Variables: []string{registryUser}, direct: true,
			Help:    "The login for pulling OpenShift's images: a Red Hat service account, or a user of the private registry.",
			applies: (*Spec).mayNeedLogin,
			missing: func(s *Spec) error {
				if s.Sources.User == "" && s.needsLogin() {
					return fault.Usage("registry.redhat.io needs a login").Hint("Type the name of a Red Hat registry service account, or name a private registry as the mirror.")
				}
				return nil
			},
		}, func(s *Spec) *string { return &s.Sources.User }, plainText),
		required(secretOf(Question{
			Flag: "registry-password", Title: "Registry password", when: "with a registry user", Variables: []string{registryPassword},
			Help:    "That user's password or token. It is kept in secrets.yml, not in the inventory.",
			applies: func(s *Spec) bool { return s.mayNeedLogin() && s.Sources.User != "" },
		}, func(s *Spec) *string { return &s.Sources.Password }), "Type the password or token of the registry user."),
	}
	summary := func(s *Spec) string {
		m := s.Sources.Mirror
		if m == (pinning.Mirror{}) && s.variable(imageURL) == nil {
			return "public repositories and registries" + either(s.lacksImages(s.release()), "; this release needs an image mirror", "")
		}
		return "packages " + cmp.Or(m.Packages, "public") + ", images " + cmp.Or(m.Registry, either(s.variable(imageURL) == nil, "public", "by oreg_url"))
	}
	return &Section{ID: "sources", Title: "Packages and images", Questions: questions, summary: summary, write: (*Spec).writeSources, read: (*Spec).readSources}
}

func (s *Spec) setMirror(answer string) error {
	var m pinning.Mirror
	for _, word := range words(answer) {
		field := either(strings.Contains(word, "://"), &m.Packages, &m.Registry)
		if *field != "" {
			return fault.Usage("there are two mirrors of one kind").Hint("Give at most one URL for packages, and one HOST:PORT without http:// for images.")
		}
		*field = strings.TrimRight(word, "/")
	}
	if err := m.Validate(); err != nil {
		return err
	}
	s.Sources.Mirror = m
	return nil
}

func (s *Spec) needsLogin() bool {
	return s.Sources.Mirror.Registry == "" && s.variable(imageURL) == nil && strings.HasPrefix(s.release().Registry[s.Version.Deployment], "registry.redhat.io/")
}

func (s *Spec) mayNeedLogin() bool {
	return s.Version.Deployment == pinning.Enterprise || s.Sources.Mirror.Registry != "" || s.Sources.User != ""
}

func (s *Spec) sourceNotes() []Note {
	r := s.release()
	var notes []Note
	if s.Version.Deployment == pinning.Origin {
		repos := r.Repositories(s.Sources.Mirror)
		notes = append(notes, Note{Label: "CentOS", Value: repos.Vault}, Note{Label: "Origin", Value: repos.Origin})
	}
	images := r.Registry[s.Version.Deployment] + "*"
	if url := find(s.sheet().settings, imageURL); url.value.IsSet() {
		images = url.value.Text()
	}
	return append(notes, Note{Label: "Images", Value: images, Detail: either(s.lacksImages(r), r.ImagesNote, ""), Warning: s.lacksImages(r)})
}

func (s *Spec) writeSources(out *sheet) {
	m := s.Sources.Mirror
	v := s.versions()
	v.Tag.Value = cmp.Or(v.Tag.Value, v.Release.Versions(v.Deployment).Tag.Value)
	// What every cluster needs is one unit; what a feature needs comes and goes with it.
	basic := v.Workarounds(nil, m)
	for i, w := range v.Workarounds(s.enabled(), m) {
		joins := i > 0 && slices.Contains(basic, w)
		repeats := i > 0 && w.Why == out.lastWhy()
		either(joins, out.also, out.add)(w.Variable, inventory.ParseValue(w.Value), either(repeats, "", w.Why))
	}
	out.text(mirrorVariable, m.Packages, "prepare.yml points CentOS's own repositories here.")
	if m.Registry != "" && s.Sources.Insecure == On {
		out.text(insecureRegistries, registryHost(m.Registry), "This registry is used without TLS.")
	}
	out.text(registryUser, s.Sources.User, "The login for pulling images. Its password is in secrets.yml.")
	if s.Sources.User != "" && s.Sources.Password != "" {
		out.also(registryPassword, out.secret(registrySecret, s.Sources.Password), "")
	}
}

func registryHost(registry string) string {
	host, _, _ := strings.Cut(registry, "/")
	return host
}

func (s *Spec) readSources(in *source) {
	m := s.release().MirrorOf("", in.value(imageURL).Text())
	m.Packages = in.value(mirrorVariable).Text()
	s.Sources.Mirror = m
	if m.Registry != "" && in.value(insecureRegistries).Text() == registryHost(m.Registry) {
		s.Sources.Insecure = On
	}
	s.Sources.Password = in.secret(registrySecret, in.value(registryPassword).Text())
}
