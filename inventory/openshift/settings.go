package openshift

import (
	"cmp"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"originate/inventory"
	"originate/pinning"
)

// The variables behind the cluster's names.
const (
	APINameVariable    = "openshift_master_cluster_hostname"
	PublicNameVariable = "openshift_master_cluster_public_hostname"
	APIPortVariable    = "openshift_master_api_port"
	SubdomainVariable  = "openshift_master_default_subdomain"
)

// API says where the masters answer.
type API struct {
	// Name is what nodes use, and PublicName what people use. Where the inventory sets none, the playbooks
	// take the first master's own host name; its name in the inventory stands in for that here.
	Name, PublicName string
	Port             int
}

// API returns the API's names and port.
func (c *Cluster) API() API {
	var own string
	if master := c.FirstMaster(); master != nil {
		own = cmp.Or(c.Text("openshift_kubelet_name_override"), c.Text("openshift_hostname"), master.Name)
	}
	port, _ := c.Value(APIPortVariable).Int()
	return API{
		Name:       cmp.Or(c.Text(APINameVariable), own),
		PublicName: cmp.Or(c.Text(PublicNameVariable), c.Text("openshift_public_hostname"), own),
		Port:       cmp.Or(port, 8443),
	}
}

// PublicURL is the address for `oc login`; the web console is at /console below it.
func (a API) PublicURL() string {
	return "https://" + net.JoinHostPort(a.PublicName, strconv.Itoa(a.Port))
}

// Subdomain is the domain under which routes get their names, and empty if the inventory sets none.
func (c *Cluster) Subdomain() string {
	return cmp.Or(c.Text(SubdomainVariable), c.Text("osm_default_subdomain"))
}

// Network is a range of addresses that the cluster takes for itself.
type Network struct {
	Name     string // "pod" or "service"
	Variable string
	// Prefix is not valid if the variable cannot be read.
	Prefix netip.Prefix
}

// PodNetwork is the range from which each node gets a subnet.
func (c *Cluster) PodNetwork() Network {
	return c.network("pod", "10.128.0.0/14", "osm_cluster_network_cidr", "openshift_cluster_network_cidr")
}

// ServiceNetwork is the range of services' virtual addresses.
func (c *Cluster) ServiceNetwork() Network {
	return c.network("service", "172.30.0.0/16", "openshift_portal_net", "openshift_master_portal_net")
}

func (c *Cluster) network(name, byDefault string, variables ...string) Network {
	for _, variable := range variables {
		if c.Var(variable) != nil {
			prefix, _ := netip.ParsePrefix(c.Text(variable))
			return Network{name, variable, prefix}
		}
	}
	return Network{name, variables[0], netip.MustParsePrefix(byDefault)}
}

// Proxy holds the proxy settings. A URL may hold a password.
type Proxy struct {
	HTTP, HTTPS string
	// Except is openshift_no_proxy; the playbooks add the hosts and the cluster's own domains to it.
	Except []string
}

// Proxy returns the cluster's proxy settings, which are empty when it has none.
func (c *Cluster) Proxy() Proxy {
	return Proxy{c.Text("openshift_http_proxy"), c.Text("openshift_https_proxy"), Words(c.Value("openshift_no_proxy"))}
}

// Words reads a value that the playbooks take as a list or as text with commas. An unknown value has none.
func Words(value inventory.Value) []string {
	items := value.Items()
	if value.Kind() == inventory.KindString {
		items = []inventory.Value{value}
	}
	var words []string
	for _, item := range items {
		for word := range strings.SplitSeq(item.Text(), ",") {
			if word = strings.TrimSpace(word); word != "" && item.Known() {
				words = append(words, word)
			}
		}
	}
	return words
}

// Repository is a yum repository that the playbooks add to each host. URLs may hold yum's own $variables.
type Repository struct {
	ID, BaseURL, GPGKey string
	Enabled             bool
	// Stock marks the playbooks' own Origin repository, as against one of openshift_additional_repos.
	Stock bool
}

// Repositories lists the repositories that an install adds.
func (c *Cluster) Repositories() []Repository {
	var repos []Repository
	if c.Deployment == pinning.Origin && c.IsOn("openshift_enable_origin_repo", true) {
		name := "openshift-origin" + strings.ReplaceAll(c.Release.Name, ".", "")
		repos = append(repos, Repository{ID: "centos-" + name, BaseURL: "http://mirror.centos.org/centos/7/paas/x86_64/" + name + "/", Enabled: true, Stock: true})
	}
	for _, repo := range c.Value("openshift_additional_repos").Items() {
		if repo.Known() && repo.Kind() == inventory.KindDict {
			id := cmp.Or(repo.Get("id").Text(), repo.Get("name").Text())
			// 3.6 writes the file itself and enables by default; later releases do not.
			enabled := repo.Get("enabled").Bool() || !repo.Get("enabled").IsSet() && c.Release.In("< 3.7")
			repos = append(repos, Repository{ID: id, BaseURL: repo.Get("baseurl").Text(), GPGKey: repo.Get("gpgkey").Text(), Enabled: enabled})
		}
	}
	return repos
}
