package redis

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
)

// trust has each server checked under the name by which it is dialled, which a failover changes.
func trust(config *tls.Config, roots *x509.CertPool) {
	if config != nil {
		config.ServerName, config.RootCAs = "", roots
	}
}

// trustAsNamed is trust for a Cluster or sentinels. They give each other's IP addresses, and a certificate usually holds only
// names, so one for the name in the URL is taken too. Without TLS it returns nil, for the usual dialler.
func trustAsNamed(config *tls.Config, roots *x509.CertPool, name string) dialer {
	trust(config, roots)
	if config == nil {
		return nil
	}
	named := config.Clone()
	named.ServerName = name
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		dialler := tls.Dialer{NetDialer: &net.Dialer{Timeout: dialTimeout}, Config: config}
		conn, err := dialler.DialContext(ctx, network, address)
		if _, otherName := errors.AsType[x509.HostnameError](err); otherName {
			dialler.Config = named
			return dialler.DialContext(ctx, network, address)
		}
		return conn, err
	}
}
