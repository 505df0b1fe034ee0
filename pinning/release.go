package pinning

import (
	"slices"
	"strings"

	"originate/internal/fault"
)

// Deployment is a value of openshift_deployment_type.
type Deployment string

// The two builds of OpenShift.
const (
	Origin     Deployment = "origin"
	Enterprise Deployment = "openshift-enterprise"
)

// Package is the name with which the deployment's RPMs and services begin.
func (d Deployment) Package() string {
	if d == Enterprise {
		return "atomic-openshift"
	}
	return "origin"
}

// Release is a row of the catalogue. Each exists once, so pointers compare; never change one.
type Release struct {
	Name        string // "3.11"
	Recommended bool
	Playbooks   Revision
	Ansible     string // the pinned version
	Origin      OriginBuild
	ImagesNote  string                `yaml:"images_note"` // a sentence on Origin's images today
	Registry    map[Deployment]string // what image names begin with, unless oreg_url is set
	Entry       Entry
	Dialect     Dialect
	RPMs        map[Role][]string // suffixes of Deployment.Package
	Source      string
}

// Revision is an exact state of a git repository.
type Revision struct{ Tag, Commit string }

// OriginBuild is the Origin build to install.
type OriginBuild struct {
	Patch        string
	ImageTag     string `yaml:"image_tag"`
	PublicImages bool   `yaml:"public_images"` // false: the user needs an image mirror
}

// Entry holds the playbooks to run, relative to the checkout.
type Entry struct {
	Prerequisites string // empty where the release has none that does anything
	Deploy        string
	ScaleNodes    string `yaml:"scale_nodes"`
	ScaleMasters  string `yaml:"scale_masters"`
	Uninstall     string
	PreInstall    string `yaml:"pre_install"`
}

// Install lists the playbooks of an install, in order.
func (e Entry) Install() []string {
	if e.Prerequisites == "" {
		return []string{e.Deploy}
	}
	return []string{e.Prerequisites, e.Deploy}
}

// Dialect is how a release wants its inventory written.
type Dialect struct {
	// NodeGroups: nodes take openshift_node_group_name, and not openshift_node_labels.
	NodeGroups bool `yaml:"node_groups"`
	// InfraLabel is what the router and registry select by default, as key=value.
	InfraLabel string `yaml:"infra_label"`
	// SchedulableMasters: masters must be schedulable. Otherwise they are not, unless openshift_schedulable says so.
	SchedulableMasters bool `yaml:"schedulable_masters"`
	// HtpasswdFile is the filename that an htpasswd provider needs; if empty, it must have none.
	HtpasswdFile string `yaml:"htpasswd_file"`
	// ClusterMethod is the openshift_master_cluster_method that several masters need, if any.
	ClusterMethod string `yaml:"cluster_method"`
	// PromptOverride, if not empty, is the variable that must be True lest the run wait for Enter.
	PromptOverride string `yaml:"prompt_override"`
	// WildcardPackage: openshift_pkg_version may end in *, and defaults to the series with one.
	WildcardPackage bool `yaml:"wildcard_package"`
}

// In reports whether the release is in the range.
func (r *Release) In(releases Range) bool { return releases.Has(r.Name) }

// Releases lists the catalogue, newest first.
func Releases() []*Release { return slices.Clone(catalogue().Releases) }

// Recommended is the release for someone with no reason to want another.
func Recommended() *Release {
	all := catalogue().Releases
	return all[slices.IndexFunc(all, func(r *Release) bool { return r.Recommended })]
}

// Lookup finds the release of any spelling that Parse takes. It does not judge the build.
func Lookup(spelling string) (*Release, error) {
	v, err := Parse(spelling)
	if err != nil {
		return nil, err
	}
	return v.Release()
}

type refusal struct {
	Versions Range
	Why, Use string
}

// Release finds the version's row, or says why there is none.
func (v Version) Release() (*Release, error) {
	for _, r := range catalogue().Releases {
		if r.Name == v.Series {
			return r, nil
		}
	}
	for _, refused := range catalogue().Refused {
		if !refused.Versions.Has(v.Series) {
			continue
		}
		if refused.Use != "" {
			return nil, fault.Usage("%s", refused.Why).Hint("Use %s.", refused.Use)
		}
		return nil, fault.Usage("%s", refused.Why).Hint("%s", chooseRelease())
	}
	return nil, fault.Usage("there is no OpenShift %s", v.Series).Hint("%s", chooseRelease())
}

func chooseRelease() string {
	var names []string
	for _, r := range catalogue().Releases {
		names = append(names, r.Name)
	}
	return "Choose one of " + strings.Join(names, ", ") + "."
}
