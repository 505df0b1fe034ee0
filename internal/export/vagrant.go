package export

import (
	"bytes"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"text/template"

	"originate/assets"
	"originate/internal/fault"
	"originate/inventory"
	"originate/inventory/openshift"
)

// LabFolder is the cluster folder beside a Vagrantfile.
const LabFolder = "vagrant-cluster"

// The private network is the one that VirtualBox allows without configuration.
const firstAddress = "192.168.56.10"

// VirtualBox's DHCP server takes the addresses from 100 up.
const maxMachines = 90

// Lab is a cluster's layout as virtual machines, and the inventory that installs on them.
type Lab struct {
	Machines  []Machine
	Inventory []byte
}

// Machine is one virtual machine.
type Machine struct {
	Name    string
	Aliases []string
	Address netip.Addr
	// Memory is in MB. Disks counts those for GlusterFS.
	Memory, CPUs, Disks int

	host *inventory.Host
}

// NewLab plans a machine for each host that has a role.
func NewLab(c *openshift.Cluster) (*Lab, error) {
	switch n := len(c.Hosts()); {
	case c.FirstMaster() == nil:
		return nil, fault.Failed("%s has no master, so there is no cluster to make a lab of", c.Inventory.Path).Hint("See 'originate check'.")
	case n > maxMachines:
		return nil, fault.Failed("a Vagrant lab holds at most %d machines, and this cluster has %d", maxMachines, n).Hint("Export a smaller layout.")
	}
	lab := &Lab{}
	address := netip.MustParseAddr(firstAddress)
	for _, host := range c.Hosts() {
		m := Machine{Name: host.Name, Address: address, host: host}
		if !isPortableName(m.Name) {
			m.Name = freeName(c, address)
		}
		m.Memory, m.CPUs = size(c, host)
		if c.Is(host, openshift.GlusterFS) || c.Is(host, openshift.GlusterFSRegistry) {
			m.Disks = min(max(host.Value("glusterfs_devices").Decoded().Len(), 1), maxDisks)
		}
		lab.Machines = append(lab.Machines, m)
		address = address.Next()
	}
	return lab, lab.writeInventory(c)
}

const maxDisks = 4

// isPortableName holds for a DNS name that a machine with another address can keep.
func isPortableName(name string) bool {
	isLabel := func(s string) bool {
		return s != "" && strings.Trim(s, "-") == s && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
	}
	labels := strings.Split(name, ".")
	_, err := netip.ParseAddr(name)
	return err != nil && len(name) < 64 && labels[0] != "localhost" && !slices.ContainsFunc(labels, func(s string) bool { return !isLabel(s) }) &&
		!slices.ContainsFunc([]string{".nip.io", ".xip.io", ".sslip.io"}, func(zone string) bool { return strings.HasSuffix(name, zone) })
}

func freeName(c *openshift.Cluster, address netip.Addr) string {
	name := fmt.Sprintf("vm%d.lab.test", address.As4()[3])
	for c.Inventory.Host(name) != nil {
		name = "v" + name
	}
	return name
}

// size is what a lab gets by with, which is below what upstream asks of production.
func size(c *openshift.Cluster, host *inventory.Host) (memory, cpus int) {
	master := c.Is(host, openshift.Master) || c.Is(host, openshift.NewMaster)
	switch {
	case master && (c.Is(host, openshift.Infra) || c.Is(host, openshift.Compute)):
		return 8192, 4
	case master, c.Is(host, openshift.Infra), c.Is(host, openshift.GlusterFS), c.Is(host, openshift.GlusterFSRegistry):
		return 4096, 2
	case c.Is(host, openshift.Node), c.Is(host, openshift.NewNode):
		return 3072, 2
	case c.Is(host, openshift.Etcd), c.Is(host, openshift.NewEtcd):
		return 2048, 1
	}
	return 1024, 1
}

// Memory is what all machines take together, in GB.
func (l *Lab) Memory() int {
	total := 0
	for _, m := range l.Machines {
		total += m.Memory
	}
	return total / 1024
}

func (l *Lab) vagrantfile(alone bool) ([]byte, error) {
	file, err := template.New("Vagrantfile").Funcs(template.FuncMap{"ruby": rubyString}).Parse(assets.Vagrantfile)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = file.Execute(&out, struct {
		*Lab
		Folder string
		Alone  bool
		Lines  []string
	}{l, LabFolder, alone, strings.Split(strings.TrimSuffix(strings.ReplaceAll(string(l.Inventory), "\r\n", "\n"), "\n"), "\n")})
	return out.Bytes(), err
}

// rubyString escapes # as well, which would start an interpolation.
func rubyString(s string) string {
	var b strings.Builder
	for i, c := range []byte(s) {
		switch {
		case c == '"' || c == '\\' || c == '#' && strings.IndexAny(s[i+1:], "{$@") == 0:
			b.WriteString(`\` + string(rune(c)))
		case c < ' ' || c > '~':
			fmt.Fprintf(&b, `\x%02x`, c)
		default:
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}
