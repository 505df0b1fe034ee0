package pinning

import (
	"cmp"
	"slices"
	"strings"
)

// Role is the kind of host that needs an image or a package.
type Role string

// Masters are nodes too.
const (
	Master Role = "master"
	Node   Role = "node"
	Etcd   Role = "etcd"
)

// Install is as much of an inventory as decides which images and packages it needs.
type Install struct {
	Release    *Release
	Deployment Deployment
	Features   []Feature // see Release.Enabled
	// Var returns the text of a variable, and "" for one that is not set.
	Var func(name string) string
}

// Image is one that an install pulls.
type Image struct {
	Reference string  // as in quay.io/openshift/origin-pod:v3.11
	Role      Role    // who pulls it
	Feature   Feature // empty for what every cluster needs
	AnyTag    bool    // an operator chooses the tag, so Reference has none
}

const (
	oregVariable = "oreg_url"
	oregTail     = "${component}:${version}"
)

// imageRow is explained at the top of images.yml.
type imageRow struct {
	scope              `yaml:",inline"`
	Names              []string
	Feature            Feature
	Role               Role
	Prefix, Tag, Oreg  string
	Stock, Bare, Pin   bool
	Short              Range
	AnyTag             bool `yaml:"any_tag"`
	Variable           string
	RepositoryVariable string `yaml:"repository_variable"`
	PrefixVariable     string `yaml:"prefix_variable"`
	TagVariable        string `yaml:"tag_variable"`
}

var imageCatalogue = embedded[[]imageRow]("images.yml")

// Images lists what the install pulls, honouring oreg_url and each image's own variables.
func (in Install) Images() []Image {
	var images []Image
	for _, row := range in.rows() {
		for _, name := range row.Names {
			images = append(images, Image{row.reference(in, name), cmp.Or(row.Role, Node), row.Feature, row.AnyTag})
		}
	}
	return images
}

// RPMs lists the OpenShift packages that a host of the role installs, without their version.
func (in Install) RPMs(role Role) []string {
	if slices.Contains(in.Features, Containerized) {
		return nil
	}
	var names []string
	for _, suffix := range in.Release.RPMs[role] {
		names = append(names, in.Deployment.Package()+suffix)
	}
	return names
}

func (in Install) rows() []imageRow {
	return slices.DeleteFunc(slices.Clone(*imageCatalogue()), func(row imageRow) bool {
		wanted := row.Feature == "" || slices.Contains(in.Features, row.Feature) && in.Release.Supports(row.Feature)
		return !wanted || !row.covers(in.Release, in.Deployment)
	})
}

func (in Install) get(variable string) string {
	if variable == "" {
		return ""
	}
	return in.Var(variable)
}

// imageTag is openshift_image_tag, or what the playbooks make of its absence.
func (in Install) imageTag() string {
	if tag := in.get(TagVariable); tag != "" {
		return tag
	}
	if in.Release.Dialect.WildcardPackage {
		return "v" + cmp.Or(strings.TrimPrefix(in.get(ReleaseVariable), "v"), in.Release.Name)
	}
	if v, err := Parse(in.get(PackageVariable)); err == nil && v.Patch != "" {
		return "v" + v.Patch
	}
	return cmp.Or(in.Release.Versions(in.Deployment).Tag.Value, "v"+in.Release.Name)
}

func (row imageRow) tag(in Install) string {
	return cmp.Or(in.get(row.TagVariable), strings.ReplaceAll(row.Tag, "{series}", "v"+in.Release.Name), in.imageTag())
}

// prefix is empty for a row that follows oreg_url.
func (row imageRow) prefix(in Install) string {
	if row.Stock {
		return in.Release.Registry[in.Deployment]
	}
	return row.Prefix
}

func (row imageRow) reference(in Install, name string) string {
	if whole := in.get(row.Variable); whole != "" {
		return whole
	}
	reference := strings.NewReplacer("${component}", name, "${version}", row.tag(in)).Replace(row.template(in))
	if row.AnyTag {
		return strings.TrimSuffix(reference, ":"+row.tag(in))
	}
	return reference
}

// template is the row's reference in the form of an oreg_url.
func (row imageRow) template(in Install) string {
	if repository := in.get(row.RepositoryVariable); repository != "" {
		return repository + ":${version}"
	}
	prefix, oreg := cmp.Or(in.get(row.PrefixVariable), row.prefix(in)), in.get(oregVariable)
	switch {
	case prefix == "" || oreg != "" && row.Oreg == "component":
		oreg = cmp.Or(oreg, in.Release.Registry[in.Deployment]+oregTail)
		if row.Bare || in.Deployment == Enterprise && row.Short != "" && in.Release.In(row.Short) {
			return strings.NewReplacer("origin-${", "${", "ose-${", "${").Replace(oreg)
		}
		return oreg
	case row.Oreg == "host" && strings.Contains(oregHost(oreg), "."):
		prefix = rehost(prefix, oregHost(oreg))
	}
	return prefix + oregTail
}

// oregHost is all before the last two path elements, as the playbooks' oo_oreg_image filter has it.
func oregHost(oreg string) string {
	parts := strings.Split(oreg, "/")
	return strings.Join(parts[:max(1, len(parts)-2)], "/")
}
