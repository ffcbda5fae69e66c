package rig

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
)

// A Redis is a real server in a process of its own.
type Redis struct {
	*Process
	URL string
	// Subscribe listens to a channel. It returns a function that waits for the next message.
	Subscribe func(channel string) (await func())
	// try and Subscribe hide go-redis's client, as every package that can see its type is slow to compile.
	try func(args ...any) (any, error)
}

// StartRedis runs redis-server with these arguments, keeping nothing unless they say so.
func StartRedis(t testing.TB, args ...string) *Redis {
	t.Helper()
	return StartServer(t, "redis-server", "", args...)
}

// StartServer runs redis-server or valkey-server, from a config file if there is one.
func StartServer(t testing.TB, program, config string, args ...string) *Redis {
	t.Helper()
	port, argv := FreePort(), []string{Need(t, program), config}
	if config == "" {
		argv = []string{argv[0], "--save", "", "--repl-diskless-sync-delay", "0"}
	}
	addr := "127.0.0.1:" + port
	r := &Redis{Process: Run(t, addr, nil, append(append(argv, "--port", port, "--bind", "127.0.0.1"), args...)...), URL: "redis://" + addr}
	options := &redis.Options{Addr: addr, Protocol: 2, DisableIdentity: true}
	for i, arg := range args {
		if arg == "--requirepass" {
			options.Password = args[i+1]
		}
	}
	client := redis.NewClient(options)
	t.Cleanup(func() { _ = client.Close() })
	r.try = func(args ...any) (any, error) { return client.Do(context.Background(), args...).Result() }
	r.Subscribe = func(channel string) func() {
		news := client.Subscribe(t.Context(), channel)
		Must(news.Receive(t.Context()))
		return func() {
			defer news.Close()
			Must(news.ReceiveTimeout(t.Context(), Patience))
		}
	}
	return r
}

// Do runs a command that must succeed.
func (r *Redis) Do(args ...any) any {
	r.t.Helper()
	answer, err := r.try(args...)
	Check(r.t, err)
	return answer
}

// Says reports whether a command's answer holds some text.
func (r *Redis) Says(text string, args ...any) bool {
	answer, _ := r.try(args...) // an error says nothing
	return strings.Contains(fmt.Sprint(answer), text)
}

// Commands returns how many commands it has run, leaving out its replicas' reports.
func (r *Redis) Commands() int {
	stats := fmt.Sprint(r.Do("INFO", "stats", "commandstats"))
	count := func(name string) (n int, err error) {
		_, figure, _ := strings.Cut(stats, name)
		_, err = fmt.Sscanf(figure, "%d", &n)
		return n, err
	}
	reports, _ := count("cmdstat_replconf:calls=") // it isn't listed if there is no replica
	return Must(count("total_commands_processed:")) - reports
}

// Keys returns the keys that match a pattern.
func (r *Redis) Keys(pattern string) []string { return r.Texts("KEYS", pattern) }

// Texts runs a command that answers with a list.
func (r *Redis) Texts(args ...any) []string {
	texts := []string{}
	for _, item := range Must(r.try(args...)).([]any) {
		texts = append(texts, item.(string))
	}
	return texts
}

// Life returns how long a key has left.
func (r *Redis) Life(key string) time.Duration {
	return time.Duration(r.Do("TTL", key).(int64)) * time.Second
}

// EachStore runs a test on the embedded store, whose URL is empty, and on a real Redis.
func EachStore(t *testing.T, test func(t *testing.T, url string)) {
	t.Helper()
	t.Parallel()
	t.Run("miniredis", func(t *testing.T) { t.Parallel(); test(t, "") })
	t.Run("redis-server", func(t *testing.T) { t.Parallel(); test(t, StartRedis(t).URL) })
}

// Sentinels are a master and its replica under three sentinels, with passwords. The servers' has a + in it.
type Sentinels struct {
	URL             string
	Master, Replica *Redis
	// First is one of the sentinels.
	First *Redis
}

// StartSentinels runs them.
func StartSentinels(t testing.TB) Sentinels {
	t.Helper()
	secured := []string{"--requirepass", "s3+cret", "--masterauth", "s3+cret"}
	master := StartRedis(t, secured...)
	_, port, _ := net.SplitHostPort(master.Addr)
	replica := StartRedis(t, append(secured, "--replicaof", "127.0.0.1", port)...)
	Eventually(t, "the replica is in step", func() bool { return replica.Says("master_link_status:up", "INFO") })
	var sentinels []*Redis
	for range 3 {
		config := filepath.Join(t.TempDir(), "sentinel.conf")
		Check(t, os.WriteFile(config, []byte("sentinel monitor game 127.0.0.1 "+port+" 2\nsentinel auth-pass game s3+cret\n"+
			"sentinel down-after-milliseconds game 1000\nsentinel failover-timeout game 3000\n"), 0o600))
		sentinels = append(sentinels, StartServer(t, "redis-server", config, "--sentinel", "--requirepass", "s3cret"))
	}
	for _, s := range sentinels {
		Eventually(t, "the sentinels know each other", func() bool {
			return s.Says("num-slaves 1 num-other-sentinels 2", "SENTINEL", "MASTER", "game")
		})
	}
	url := fmt.Sprintf("redis://:s3cret@%s?master_name=game&addr=%s&addr=%s&password=s3+cret", sentinels[0].Addr, sentinels[1].Addr, sentinels[2].Addr)
	return Sentinels{url, master, replica, sentinels[0]}
}

// StartCluster runs three masters, each with a replica.
func StartCluster(t testing.TB) (masters, replicas []*Redis) {
	t.Helper()
	var nodes []*Redis
	var buses []string
	for i := range 6 {
		buses = append(buses, FreePort())
		node := StartRedis(t, "--cluster-enabled", "yes", "--cluster-port", buses[i], "--cluster-node-timeout", "2000", "--repl-ping-replica-period", "1")
		if node.Do("CLUSTER", "SET-CONFIG-EPOCH", i+1); i < 3 {
			node.Do("CLUSTER", "ADDSLOTSRANGE", i*16384/3, (i+1)*16384/3-1)
		}
		for j, other := range nodes {
			_, port, _ := net.SplitHostPort(other.Addr)
			node.Do("CLUSTER", "MEET", "127.0.0.1", port, buses[j])
		}
		nodes = append(nodes, node)
	}
	for i, replica := range nodes[3:] {
		id := nodes[i].Do("CLUSTER", "MYID")
		Eventually(t, "a replica follows its master", func() bool { return replica.Says("OK", "CLUSTER", "REPLICATE", id) })
	}
	for _, node := range nodes {
		Eventually(t, "the cluster agrees", func() bool {
			return node.Says("cluster_state:ok", "CLUSTER", "INFO") && !node.Says("master_link_status:down", "INFO") &&
				strings.Count(fmt.Sprint(node.Do("CLUSTER", "NODES")), "slave") == 3
		})
	}
	return nodes[:3], nodes[3:]
}

// Certificate writes a self-signed certificate for some names, or with none for 127.0.0.1, and its key.
func Certificate(t testing.TB, names ...string) (certFile, keyFile string) {
	t.Helper()
	key := Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	if len(names) > 0 {
		template.DNSNames, template.IPAddresses = names, nil
	}
	write := func(kind string, der []byte) string {
		file := filepath.Join(t.TempDir(), "file.pem")
		Check(t, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return file
	}
	return write("CERTIFICATE", Must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))),
		write("PRIVATE KEY", Must(x509.MarshalPKCS8PrivateKey(key)))
}
