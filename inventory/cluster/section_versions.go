package cluster

import (
	"cmp"
	"strings"

	"originate/internal/fault"
	"originate/pinning"
)

const deploymentType = "openshift_deployment_type"

func versionsSection() *Section {
	deployments := []Option{
		{string(pinning.Origin), "Origin", "the community build, OKD, on CentOS 7"},
		{string(pinning.Enterprise), "Enterprise", "Red Hat's build, on subscribed RHEL 7 hosts"},
	}
	deployment := &Question{
		Flag: "deployment", Title: "Deployment type", Kind: Choice, direct: true, Variables: []string{deploymentType},
		Help:    "Which build of OpenShift to install.",
		options: fixed(deployments...), notes: (*Spec).versionNotes,
		get: func(s *Spec) string { return string(s.Version.Deployment) },
		set: func(s *Spec, answer string) error {
			value, err := pick(deployments, answer)
			if err == nil && value != string(s.Version.Deployment) {
				s.Version = Version{Release: s.Version.Release, Deployment: pinning.Deployment(value)}
			}
			return err
		},
	}
	packages := exactVersion(Question{
		Flag: "package-version", Title: "Package version", Variables: []string{pinning.PackageVariable},
		Help:  "The RPM version, in any usual spelling: 3.7.2, -3.7.2 or origin-3.7.2-1.el7. The image tag follows it.",
		blank: func(s *Spec) string { return s.withUsualVersions().Package.Value },
	}, func(v *Version) *string { return &v.Package }, "-")
	tag := exactVersion(Question{
		Flag: "image-tag", Title: "Image tag", Variables: []string{pinning.TagVariable},
		Help:  "The OpenShift images' tag, such as v3.11.0. The package version follows it.",
		blank: func(s *Spec) string { return s.withUsualVersions().Tag.Value },
	}, func(v *Version) *string { return &v.Tag }, "v")
	summary := func(s *Spec) string {
		v := s.versions()
		return "packages " + cmp.Or(v.Package.Value, "unpinned") + ", images " + cmp.Or(v.Tag.Value, "unpinned")
	}
	return &Section{ID: "versions", Title: "Exact versions", Questions: []*Question{deployment, packages, tag}, summary: summary}
}

func (s *Spec) withUsualVersions() pinning.Versions {
	usual := *s
	usual.Version.Package, usual.Version.Tag = "", ""
	return usual.versions()
}

// exactVersion binds a question to one side of the version, from which the other is derived.
// An answer that begins with lead and suits the release is written as it was typed.
func exactVersion(q Question, field func(*Version) *string, lead string) *Question {
	q.direct, q.notes = true, (*Spec).versionNotes
	q.get = func(s *Spec) string { return *field(&s.Version) }
	q.set = func(s *Spec, answer string) error {
		if answer == "" {
			s.Version.Package, s.Version.Tag = "", ""
			return nil
		}
		derived, err := pinning.Derive(answer, s.Version.Deployment)
		if err != nil {
			return err
		}
		if derived.Release != s.release() {
			return fault.Usage("%s belongs to %s, but the release is %s", answer, derived.Release.Name, s.release().Name).
				Hint("Type a version of %s, or change the release first.", s.release().Name)
		}
		s.adopt(derived)
		if strings.HasPrefix(answer, lead) && derived.Release.Format(q.Variables[0], derived.Deployment).Accepts(answer) && spellsBuild(answer) {
			*field(&s.Version) = answer
		}
		return nil
	}
	return &q
}

// spellsBuild reports whether a version is spelt in full and bare, as -3.11.0 and v3.11.0 are.
func spellsBuild(answer string) bool {
	v, err := pinning.Parse(answer)
	return err == nil && v.Patch != "" && answer[1:] == v.Patch
}
