package limit

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the networks whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// Trusts reports whether ip is one of the proxies.
func (p Proxies) Trusts(ip netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(ip) })
}

// Caller returns who made a request: the nearest address on its way that is not a trusted proxy. Anything further
// back in X-Forwarded-For is that caller's own say-so.
func (p Proxies) Caller(req *http.Request) netip.Addr {
	ip := ParseIP(req.RemoteAddr)
	if !p.Trusts(ip) {
		return ip
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(req.Header.Values("X-Forwarded-For"), ","), ",")) {
		earlier := ParseIP(strings.TrimSpace(hop))
		if !earlier.IsValid() {
			break
		}
		ip = earlier
		if !p.Trusts(ip) {
			break
		}
	}
	return ip
}

// ParseIP reads an address with or without a port. What is neither gives the zero Addr.
func ParseIP(address string) netip.Addr {
	ip, err := netip.ParseAddr(address)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(address)
		ip = withPort.Addr()
	}
	return ip.Unmap().WithZone("")
}
