package preflight

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"originate/internal/remote"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

const dockerHub = "docker.io"

// imageQuery is an image that a host asks for, with each place where Docker would look for it.
type imageQuery struct {
	reference string
	places    []imagePlace
}

type imagePlace struct{ registry, repository, tag string }

func (p imagePlace) String() string { return p.registry + "/" + p.repository + ":" + p.tag }

func (h *host) placesOf(reference string) []imagePlace {
	name, tag, digest := strings.Cut(reference, "@")
	if colon := strings.LastIndex(name, ":"); colon > strings.LastIndex(name, "/") {
		name, tag = name[:colon], cmp.Or(tag, name[colon+1:])
	} else if !digest {
		tag = "latest"
	}
	registries := append(openshift.Words(h.value("openshift_docker_additional_registries")), dockerHub)
	if first, rest, ok := strings.Cut(name, "/"); ok && (strings.ContainsAny(first, ".:") || first == "localhost") {
		registries, name = []string{first}, rest
	} else if h.isEnterprise() {
		registries = append(registries, "registry.access.redhat.com")
	}
	var places []imagePlace
	for _, registry := range registries {
		place := imagePlace{registry, name, tag}
		if registry == dockerHub && !strings.Contains(name, "/") {
			place.repository = "library/" + name
		}
		for _, mirror := range h.mirrors() {
			if registry == dockerHub {
				places = append(places, imagePlace{mirror.Host, place.repository, tag})
			}
		}
		places = append(places, place)
	}
	return places
}

// askForImages has one host ask for every image. Each of the others asks for one from each
// registry, which shows that it can get there.
func (h *host) askForImages(s *script) {
	if !h.isNode() && !h.isMaster() {
		return
	}
	asksForAll := h.speaksForImages()
	seen := map[string]bool{}
	for _, image := range h.cluster.Install().Images() {
		query := imageQuery{image.Reference, h.placesOf(image.Reference)}
		key := image.Reference
		if !asksForAll {
			key = query.places[0].registry
		}
		if seen[key] || image.AnyTag || image.Role != pinning.Node && !h.isMaster() || strings.Contains(image.Reference, "{") {
			continue
		}
		seen[key] = true
		h.images = append(h.images, query)
		for _, p := range query.places {
			server := p.registry
			if server == dockerHub {
				server = "registry-1.docker.io"
			}
			s.call("image", p.String(), server, p.repository, p.tag, h.registryLogin(p.registry), h.proxyFor(p.registry), h.insecure(p.registry))
		}
	}
}

// registryLogin is USER:PASSWORD, and goes only to the registry that it is meant for.
func (h *host) registryLogin(registry string) string {
	for _, entry := range h.value("openshift_additional_registry_credentials").Items() {
		if entry.Get("host").Text() == registry {
			return h.login(entry.Get("user"), entry.Get("password"))
		}
	}
	main := cmp.Or(h.text("oreg_url"), h.cluster.Release.Registry[h.cluster.Deployment])
	if strings.HasPrefix(main, registry+"/") {
		return h.login(h.value("oreg_auth_user"), h.value("oreg_auth_password"))
	}
	return ""
}

func (h *host) login(user, password inventory.Value) string {
	name, known := remote.Expand(h.Host, user)
	secret, alsoKnown := remote.Expand(h.Host, password)
	if !known || !alsoKnown {
		return ""
	}
	return name + ":" + secret
}

// proxyFor is empty where the inventory leaves it to the host's own settings.
func (h *host) proxyFor(registry string) string {
	proxy := h.cluster.Proxy()
	address := cmp.Or(h.text("openshift_https_proxy"), proxy.HTTPS, proxy.HTTP)
	name, _, _ := strings.Cut(registry, ":")
	if address != "" && (h.cluster.Inventory.Host(name) != nil || slices.ContainsFunc(proxy.Except, func(except string) bool {
		return except == "*" || except == registry || strings.HasSuffix("."+name, "."+strings.TrimPrefix(except, "."))
	})) {
		return "direct"
	}
	return address
}

// insecure is that word where Docker would do without TLS, or else the networks in which it would:
// only the host can tell where a name leads.
func (h *host) insecure(registry string) string {
	name, _, _ := strings.Cut(registry, ":")
	address, _ := netip.ParseAddr(name)
	if name == "localhost" || address.IsLoopback() || slices.Contains(h.mirrors(), url.URL{Scheme: "http", Host: registry}) {
		return "insecure"
	}
	var networks []string
	for _, entry := range append(openshift.Words(h.value("openshift_docker_insecure_registries")), h.dockerOption("--insecure-registry")...) {
		if entry == registry {
			return "insecure"
		}
		if network, err := netip.ParsePrefix(entry); err == nil && network.Addr().Is4() && registry != dockerHub {
			networks = append(networks, entry)
		}
	}
	return strings.Join(networks, " ")
}

// mirrors are asked for an image of Docker Hub's before that is.
func (h *host) mirrors() (all []url.URL) {
	for _, value := range h.dockerOption("--registry-mirror") {
		if mirror, err := url.Parse(value); err == nil && mirror.Host != "" {
			all = append(all, url.URL{Scheme: mirror.Scheme, Host: mirror.Host})
		}
	}
	return all
}

// dockerOption lists the values that the inventory gives one of the daemon's options.
func (h *host) dockerOption(name string) (values []string) {
	words := strings.Fields(strings.ReplaceAll(h.text("openshift_docker_options"), "=", " "))
	for i, word := range words {
		if i > 0 && words[i-1] == name {
			values = append(values, word)
		}
	}
	return values
}
