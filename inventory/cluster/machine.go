package cluster

import (
	"net"
	"net/netip"
	"os"
	"os/user"
	"slices"
	"strings"

	"originate/internal/fault"
)

// Machine describes the computer that originate runs on.
type Machine struct {
	Name, User string
	// Addresses has that of the default route's interface first.
	Addresses []netip.Addr
}

// ThisMachine asks the operating system, and sends nothing over any network.
func ThisMachine() Machine {
	var m Machine
	m.Name, _ = os.Hostname()
	m.Name = strings.ToLower(m.Name)
	if u, err := user.Current(); err == nil {
		m.User = u.Username
	}
	interfaces, _ := net.Interfaces()
	routes, _ := os.ReadFile("/proc/net/route")
	for _, link := range interfaces {
		at := len(m.Addresses)
		if strings.Contains(string(routes), "\n"+link.Name+"\t00000000\t") {
			at = 0
		}
		m.Addresses = slices.Insert(m.Addresses, at, addressesOf(link)...)
	}
	return m
}

func addressesOf(link net.Interface) []netip.Addr {
	var found []netip.Addr
	addresses, _ := link.Addrs()
	for _, address := range addresses {
		p, err := netip.ParsePrefix(address.String())
		if err == nil && link.Flags&net.FlagUp != 0 && p.Addr().Is4() && p.Addr().IsGlobalUnicast() {
			found = append(found, p.Addr())
		}
	}
	return found
}

func isLoopback(name string) bool {
	if strings.HasPrefix(name, "127.") {
		_, err := netip.ParseAddr(name)
		return err == nil
	}
	return name == "localhost" || strings.HasPrefix(name, "localhost.")
}

// identify marks a host that is this machine, and gives it a name other than localhost:
// the playbooks run plays of their own on that one.
func (m Machine) identify(h Host) (Host, error) {
	if h.Port != 0 { // a forwarded port leads to another machine
		if isLoopback(h.Name) {
			return h, fault.Usage("a host cannot be called %s", h.Name).Hint("Give it a name, as in okd.example.com=127.0.0.1:%d.", h.Port)
		}
		return h, nil
	}
	if ip, known := h.ip(); known && !isLoopback(h.Name) {
		h.Local = slices.Contains(m.Addresses, ip)
		return h, nil
	}
	if !isLoopback(h.Name) && !isLoopback(h.Address) && (h.Name != m.Name || h.Address != "") {
		return h, nil
	}
	h.Local = true
	if _, known := h.ip(); !known && len(m.Addresses) > 0 {
		h.Address = m.Addresses[0].String()
	}
	switch {
	case !isLoopback(h.Name):
	case !isLoopback(m.Name) && isDNSName(m.Name):
		h.Name = m.Name
	case h.Address != "" && !isLoopback(h.Address):
		h.Name, h.Address = h.Address, ""
	default:
		return h, fault.Usage("this machine has neither a name nor a network address").Hint("Give it both, as in okd.example.com=192.168.1.10.")
	}
	return h, nil
}
