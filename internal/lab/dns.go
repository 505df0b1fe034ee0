package lab

import (
	"net"
	"net/netip"
	"strings"
	"sync"

	"golang.org/x/net/dns/dnsmessage"
)

// zone is what the lab's name server knows.
type zone struct{ addresses sync.Map }

// Resolve makes a name, which may start with "*.", resolve to an address throughout the lab.
// An empty address removes it. Names under nip.io resolve as they do on the internet.
func (l *Lab) Resolve(name, address string) {
	if address == "" {
		l.names.addresses.Delete(name)
		return
	}
	l.names.addresses.Store(name, netip.MustParseAddr(address))
}

func (z *zone) lookUp(name string) (netip.Addr, bool) {
	if front, ok := strings.CutSuffix(name, ".nip.io"); ok {
		labels := strings.Split(strings.ReplaceAll(front, "-", "."), ".")
		address, err := netip.ParseAddr(strings.Join(labels[max(0, len(labels)-4):], "."))
		return address, err == nil
	}
	for key, more := name, true; more; key = "*." + name {
		if address, ok := z.addresses.Load(key); ok {
			return address.(netip.Addr), true
		}
		_, name, more = strings.Cut(name, ".")
	}
	return netip.Addr{}, false
}

func (z *zone) answer(query []byte) ([]byte, error) {
	var parser dnsmessage.Parser
	header, err := parser.Start(query)
	if err != nil {
		return nil, err
	}
	question, err := parser.Question()
	if err != nil {
		return nil, err
	}
	reply := dnsmessage.Message{
		Header:    dnsmessage.Header{ID: header.ID, Response: true, Authoritative: true, RecursionAvailable: true},
		Questions: []dnsmessage.Question{question},
	}
	switch address, ok := z.lookUp(strings.ToLower(strings.TrimSuffix(question.Name.String(), "."))); {
	case !ok:
		reply.RCode = dnsmessage.RCodeNameError
	case question.Type == dnsmessage.TypeA:
		reply.Answers = []dnsmessage.Resource{{
			Header: dnsmessage.ResourceHeader{Name: question.Name, Class: question.Class},
			Body:   &dnsmessage.AResource{A: address.As4()},
		}}
	}
	return reply.Pack()
}

func (l *Lab) serveNames() error {
	l.Resolve("*.apps."+Domain, "192.0.2.11")
	var socket net.PacketConn
	err := l.control.inNetwork(func() (err error) {
		socket, err = net.ListenPacket("udp4", Gateway+":53")
		return err
	})
	if err != nil {
		return err
	}
	l.services = append(l.services, socket)
	go func() {
		query := make([]byte, 1500)
		for {
			n, from, err := socket.ReadFrom(query)
			if err != nil {
				return
			}
			if reply, err := l.names.answer(query[:n]); err == nil {
				_, _ = socket.WriteTo(reply, from)
			}
		}
	}()
	return nil
}
