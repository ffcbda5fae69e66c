package main

import (
	"crypto/x509"
	"fmt"
	"os"

	"flipside/hub"
)

// redisFlags are shared by the commands that talk to Redis.
type redisFlags struct {
	Redis   string `placeholder:"URL" help:"A redis:// or rediss:// URL of a server, a Cluster, or sentinels (with ?master_name=NAME). Without it, a node keeps everything in its data folder."`
	RedisCA string `name:"redis-ca" placeholder:"FILE" help:"PEM certificates to trust for rediss://, in place of the system's."`
}

func (f redisFlags) config() (hub.Config, error) {
	config := hub.Config{Redis: f.Redis}
	if f.RedisCA == "" {
		return config, nil
	}
	pem, err := os.ReadFile(f.RedisCA)
	if err != nil {
		return config, fmt.Errorf("--redis-ca: %w", err)
	}
	if config.RedisRoots = x509.NewCertPool(); !config.RedisRoots.AppendCertsFromPEM(pem) {
		return config, fmt.Errorf("--redis-ca: %s holds no PEM certificate", f.RedisCA)
	}
	return config, nil
}
