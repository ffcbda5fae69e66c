package main

import (
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
)

// localURL is how this machine reaches a listener.
func localURL(bound net.Addr) string {
	at, _ := netip.ParseAddrPort(bound.String())
	if at.Addr().IsUnspecified() {
		return "http://localhost:" + strconv.Itoa(int(at.Port()))
	}
	return "http://" + at.String()
}

// lanURL is how others on this machine's network reach a listener. It is empty where that can't be known: bound to one
// address, or in a container, whose own address nobody outside can use.
func lanURL(bound net.Addr) string {
	at, _ := netip.ParseAddrPort(bound.String())
	if !at.Addr().IsUnspecified() || inContainer() {
		return ""
	}
	links, _ := net.Interfaces() // with none there is no LAN
	var candidates []candidate
	for _, link := range links {
		addresses, _ := link.Addrs()
		for _, address := range addresses {
			if network, err := netip.ParsePrefix(address.String()); err == nil {
				candidates = append(candidates, candidate{link, network.Addr()})
			}
		}
	}
	ip := chooseLAN(candidates)
	if !ip.IsValid() {
		return ""
	}
	return "http://" + netip.AddrPortFrom(ip, at.Port()).String()
}

type candidate struct {
	link net.Interface
	ip   netip.Addr
}

// virtualLinks begin the names of bridges and tunnels, which have private addresses that no phone can reach.
var virtualLinks = []string{"docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "podman", "cni", "lxc", "lxd", "tun", "utun", "wg", "zt"}

// chooseLAN returns a private IPv4 address on a real link, and of those one in 192.168/16, as home routers give out.
func chooseLAN(candidates []candidate) (best netip.Addr) {
	for _, c := range candidates {
		name := strings.ToLower(c.link.Name)
		virtual := slices.ContainsFunc(virtualLinks, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		if virtual || c.link.Flags&net.FlagRunning == 0 || c.link.Flags&net.FlagPointToPoint != 0 || !c.ip.Is4() || !c.ip.IsPrivate() {
			continue
		}
		if !best.IsValid() || c.ip.As4()[0] == 192 && best.As4()[0] != 192 {
			best = c.ip
		}
	}
	return best
}

func inContainer() bool {
	return os.Getenv("KUBERNETES_SERVICE_HOST") != "" || slices.ContainsFunc([]string{"/.dockerenv", "/run/.containerenv"}, func(marker string) bool {
		_, err := os.Stat(marker)
		return err == nil
	})
}
