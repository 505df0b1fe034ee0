package cluster

import (
	"cmp"
	"strings"

	"originate/inventory"
	"originate/pinning"
)

func releaseSection() *Section {
	release := &Question{
		Flag: "release", Title: "Release", Kind: Choice, direct: true,
		Help:      "Packages, images, playbooks and Ansible all follow from the release.",
		Variables: []string{pinning.ReleaseVariable, pinning.PackageVariable, pinning.TagVariable},
		options:   releaseOptions,
		get:       func(s *Spec) string { return s.release().Name },
		set:       (*Spec).setRelease,
		notes:     (*Spec).versionNotes,
	}
	summary := func(s *Spec) string {
		r := s.release()
		return either(s.Version.Deployment == pinning.Enterprise, "Enterprise ", "Origin ") + r.Name +
			either(s.Version.Release == "", " (a guess: the inventory leaves doubt)", ", with Ansible "+r.Ansible)
	}
	return &Section{ID: "release", Title: "Release", Short: true, Questions: []*Question{release}, summary: summary, write: (*Spec).writeVersions}
}

func releaseOptions(s *Spec) []Option {
	var options []Option
	for _, r := range pinning.Releases() {
		o := Option{Value: r.Name, Label: r.Name}
		if r.Recommended {
			o.Hint = "recommended"
		} else if s.lacksImages(r) {
			o.Hint = "needs an image mirror"
		}
		options = append(options, o)
	}
	return options
}

func (s *Spec) lacksImages(r *pinning.Release) bool {
	return s.Version.Deployment == pinning.Origin && !r.Origin.PublicImages && s.Sources.Mirror.Registry == ""
}

func (s *Spec) release() *pinning.Release {
	for _, r := range pinning.Releases() {
		if r.Name == s.Version.Release {
			return r
		}
	}
	if s.source != nil {
		return s.source.release
	}
	return pinning.Recommended()
}

// setRelease takes any spelling of a version. The series alone, chosen again, keeps the exact versions.
func (s *Spec) setRelease(answer string) error {
	parsed, err := pinning.Parse(answer)
	if err != nil {
		return err
	}
	derived, err := pinning.Derive(answer, cmp.Or(parsed.Deployment, s.Version.Deployment))
	switch {
	case err != nil:
		return err
	case parsed.Patch == "" && derived.Release == s.release():
		s.Version.Release = derived.Release.Name
	default:
		s.adopt(derived)
	}
	return nil
}

func (s *Spec) adopt(v pinning.Versions) {
	usual := v.Release.Versions(v.Deployment)
	s.Version = Version{
		Release: v.Release.Name, Deployment: v.Deployment,
		Package: either(v.Package.Value == usual.Package.Value, "", v.Package.Value),
		Tag:     either(v.Tag.Value == usual.Tag.Value, "", v.Tag.Value),
	}
}

// versions returns the three values in effect. One that an opened inventory leaves out stays out while the release does not change.
func (s *Spec) versions() pinning.Versions {
	v := s.release().Versions(s.Version.Deployment)
	if exact := cmp.Or(s.Version.Package, s.Version.Tag); exact != "" {
		if derived, err := pinning.Derive(exact, v.Deployment); err == nil && derived.Release == v.Release {
			v = derived
		}
	}
	settle := func(setting *pinning.Setting, given string) {
		switch {
		case given != "" && setting.Value != "":
			setting.Value, setting.Why = given, strings.Replace(setting.Why, setting.Value, given, 1)
		case given != "":
			setting.Value, setting.Why = given, "as given"
		case s.source.omits(setting.Variable) && s.source.release == v.Release:
			setting.Value, setting.Why = "", "not set, so the playbooks choose"
		}
	}
	settle(&v.Package, s.Version.Package)
	settle(&v.Tag, s.Version.Tag)
	if s.Version.Release == "" {
		v.Series.Value, v.Series.Why = "", "not stated; choose a release to write it"
	}
	return v
}

func (s *Spec) versionNotes() []Note {
	v := s.versions()
	var notes []Note
	for _, setting := range []pinning.Setting{v.Series, v.Package, v.Tag} {
		notes = append(notes, Note{Label: setting.Variable, Value: setting.Value, Detail: setting.Why})
	}
	notes = append(notes, Note{Label: "Ansible", Value: v.Release.Ansible, Detail: "in an environment of its own"})
	for _, caveat := range v.Caveats {
		notes = append(notes, Note{Detail: caveat, Warning: true})
	}
	if s.lacksImages(v.Release) {
		notes = append(notes, Note{Detail: v.Release.ImagesNote + " Name a private registry as the mirror.", Warning: true})
	}
	return notes
}

func (s *Spec) writeVersions(out *sheet) {
	out.text(deploymentType, string(s.Version.Deployment), "origin is the community build (OKD); openshift-enterprise needs a Red Hat subscription.")
	v := s.versions()
	out.text(v.Series.Variable, v.Series.Value, "Three values name the version, and must agree. This one is "+v.Series.Why+". Keep the v: Ansible reads a bare 3.10 as 3.1.")
	out.text(v.Package.Variable, v.Package.Value, "The packages' version, "+v.Package.Why+".")
	out.text(v.Tag.Variable, v.Tag.Value, "The images' tag, "+v.Tag.Why+".")
	dialect := s.release().Dialect
	if dialect.PromptOverride != "" {
		out.add(dialect.PromptOverride, inventory.Bool(true), "Otherwise this release waits for Enter when a host's name does not resolve to its address.")
	}
	if s.count(Master) > 1 {
		out.text("openshift_master_cluster_method", dialect.ClusterMethod, "This release must be told how several masters share the work.")
	}
}
