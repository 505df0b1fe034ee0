package pinning

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Explain is the text of `originate explain RELEASE`.
func (v Versions) Explain() string {
	r := v.Release
	var b strings.Builder
	fmt.Fprintf(&b, "OpenShift %s, %s\n\nIn [OSEv3:vars]:\n", r.Name, v.Deployment)
	for _, s := range []Setting{v.Series, v.Package, v.Tag} {
		fmt.Fprintf(&b, "  %s\n      %s\n", strings.TrimSuffix(s.Variable+"="+s.Value, "="), s.Why)
	}
	b.WriteString("  Keep the v in the release: Ansible reads a bare 3.10 as the number 3.1.\n")
	for _, caveat := range v.Caveats {
		fmt.Fprintf(&b, "  %s\n", caveat)
	}
	fmt.Fprintf(&b, "\nPlaybooks:\n  openshift-ansible-%s, the last of branch release-%s\n  commit %s\n  %s\n",
		r.Playbooks.Tag, r.Name, r.Playbooks.Commit, strings.Join(r.Entry.Install(), ", then "))
	fmt.Fprintf(&b, "\nAnsible:\n  %s on Python %s, in an environment of its own (originate pin)\n",
		r.Ansible, r.Pin().PythonList())
	for _, l := range r.limits() {
		fmt.Fprintf(&b, "  not %s\n      %s\n", strings.TrimPrefix(string(l.Ansible), "= "), l.Why)
	}
	if v.Deployment == Origin {
		v.explainOrigin(&b)
	}
	fmt.Fprintf(&b, "\nSources: %s\n", r.Source)
	return b.String()
}

// limits lists those that apply to the catalogue's playbooks, less any that an earlier one covers.
func (r *Release) limits() []Limit {
	var limits []Limit
	for _, l := range ansibleCatalogue().Limits {
		covered := l.Kind == TooNew && slices.ContainsFunc(limits, func(l Limit) bool { return l.Kind == TooNew })
		if r.In(l.Releases) && l.Playbooks.Has(r.Playbooks.Tag) && !covered {
			limits = append(limits, l)
		}
	}
	return limits
}

func (v Versions) explainOrigin(b *strings.Builder) {
	r := v.Release
	heading := "\nBuilds to avoid:\n"
	for _, build := range catalogue().Builds {
		if build.Bad != "" && strings.HasPrefix(build.Patch, r.Name+".") {
			fmt.Fprintf(b, "%s  %s\n      %s\n", heading, Version{Patch: build.Patch, Build: build.Build}, build.Bad)
			heading = ""
		}
	}
	b.WriteString("\nWhat an install needs today:\n")
	for _, s := range v.Workarounds(nil, Mirror{}) {
		fmt.Fprintf(b, "  %s=%s\n      %s\n", s.Variable, s.Value, s.Why)
	}
	fmt.Fprintf(b, "\nImages:\n  %s\n", r.ImagesNote)
	if !r.Origin.PublicImages {
		b.WriteString("  Plan on an image mirror.\n")
	}
	fmt.Fprintf(b, "  'originate explain %s --images' lists what a mirror must hold.\n", r.Name)
}

// ExplainImages is the text of `originate explain RELEASE --images`: an image a line, and comments.
func (v Versions) ExplainImages() string {
	features := allFeatures()
	in := Install{v.Release, v.Deployment, features, varsOf(v.Settings(), v.Workarounds(features, Mirror{}))}
	var b strings.Builder
	fmt.Fprintf(&b, "# Images of OpenShift %s, %s. Keep each under the same path in your registry,\n", v.Release.Name, v.Deployment)
	b.WriteString("# in Docker's v2 format: the hosts' Docker 1.13 cannot pull OCI manifests.\n")
	heading := ""
	for _, image := range in.Images() {
		next := cmp.Or(string(image.Feature), "every cluster")
		if image.AnyTag {
			next += ": every tag, since the operator chooses"
		}
		if next != heading {
			heading = next
			fmt.Fprintf(&b, "\n# %s\n", heading)
		}
		b.WriteString(image.Reference + "\n")
		// OpenShift itself fills in ${version} for the pods that it starts, with its full version.
		if short, ok := strings.CutSuffix(image.Reference, ":v"+v.Release.Name); ok && image.Feature == "" && v.Deployment == Origin {
			fmt.Fprintf(&b, "%s:v%s\n", short, v.Release.Origin.Patch)
		}
	}
	return b.String()
}
