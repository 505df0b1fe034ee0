package pinning

import (
	"cmp"
	"slices"
	"strings"
)

type defaultsFile struct {
	Repositories Repositories
	Workarounds  []workaround
}

type workaround struct {
	scope           `yaml:",inline"`
	Variable, Value string
	Feature         Feature
	Public          bool
	Why, Source     string
}

var defaultsCatalogue = embedded[defaultsFile]("defaults.yml")

// Workarounds lists what an inventory must set for an install to work today: repositories that
// moved, images that are gone or float on latest, and the redirections to a valid Mirror.
func (v Versions) Workarounds(features []Feature, m Mirror) []Setting {
	repos := v.Release.Repositories(m)
	fill := strings.NewReplacer("{series}", v.Release.digits(), "{origin}", repos.Origin, "{origin_key}", repos.OriginKey,
		"{epel}", repos.EPEL, "{registry}", cmp.Or(strings.TrimRight(m.Registry, "/"), "registry.access.redhat.com"))
	var settings []Setting
	for _, w := range defaultsCatalogue().Workarounds {
		if w.covers(v.Release, v.Deployment) && (w.Feature == "" || slices.Contains(features, w.Feature)) && (!w.Public || m.Registry == "") {
			settings = append(settings, Setting{w.Variable, fill.Replace(w.Value), w.Why})
		}
	}
	install := Install{Release: v.Release, Deployment: v.Deployment, Features: features, Var: varsOf(v.Settings(), settings)}
	if m.Registry != "" {
		settings = append(settings, Setting{oregVariable, rehost(v.Release.Registry[v.Deployment], m.Registry) + oregTail,
			"Images come from the private registry. OpenShift fills in the two placeholders."})
	}
	for _, row := range install.rows() {
		if row.Pin {
			settings = append(settings, Setting{row.TagVariable, v.Tag.Value, "The default is latest, which belongs to a later release."})
		}
		if redirect, needed := row.redirect(install, m.Registry); needed {
			settings = append(settings, redirect)
		}
	}
	return settings
}

// redirect moves to the registry an image that oreg_url leaves behind.
func (row imageRow) redirect(in Install, registry string) (Setting, bool) {
	const why = "This image does not follow oreg_url to the private registry."
	prefix := row.prefix(in)
	if registry == "" || prefix == "" || row.Oreg != "" {
		return Setting{}, false
	}
	prefix = rehost(prefix, registry)
	switch {
	case row.PrefixVariable != "":
		return Setting{row.PrefixVariable, prefix, why}, true
	case row.RepositoryVariable != "":
		return Setting{row.RepositoryVariable, prefix + row.Names[0], why}, true
	default:
		return Setting{row.Variable, prefix + row.Names[0] + ":" + row.tag(in), why}, true
	}
}

func varsOf(lists ...[]Setting) func(string) string {
	values := map[string]string{}
	for _, s := range slices.Concat(lists...) {
		values[s.Variable] = s.Value
	}
	return func(name string) string { return values[name] }
}
