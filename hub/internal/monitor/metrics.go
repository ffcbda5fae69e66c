package monitor

import (
	"net/http"
	"regexp"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics are as docs/hosting.md lists them.
type metrics struct {
	Flips, Conflicts, LateDeadlines, SlowSockets prometheus.Counter
	CommitDelay                                  prometheus.Histogram

	registry              *prometheus.Registry
	overloads, fileErrors prometheus.Counter
	refusals, redisErrors *prometheus.CounterVec
}

func newMetrics(version string) metrics {
	registry := prometheus.NewRegistry()
	liveHeap := collectors.WithGoCollectorRuntimeMetrics(collectors.GoRuntimeMetricsRule{Matcher: regexp.MustCompile(`^/gc/heap/live:`)})
	registry.MustRegister(collectors.NewGoCollector(liveHeap), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	counter := func(name, help string) prometheus.CounterOpts { return prometheus.CounterOpts{Name: name, Help: help} }
	with.NewGauge(prometheus.GaugeOpts{
		Name: "flipside_build_info", Help: "The node's release.", ConstLabels: prometheus.Labels{"version": version},
	}).Set(1)
	m := metrics{
		registry:      registry,
		Flips:         with.NewCounter(counter("flipside_flips_total", "Flips that this node has committed.")),
		Conflicts:     with.NewCounter(counter("flipside_commit_conflicts_total", "Commits that lost to another and were tried again.")),
		LateDeadlines: with.NewCounter(counter("flipside_late_deadlines_total", "Deadlines found more than a second late.")),
		SlowSockets:   with.NewCounter(counter("flipside_slow_sockets_total", "Times that a socket fell behind, and skipped states.")),
		overloads:     with.NewCounter(counter("flipside_overloads_total", "Work turned away because the node had too much.")),
		fileErrors:    with.NewCounter(counter("flipside_file_errors_total", "Times that the files could not be read or written.")),
		refusals:      with.NewCounterVec(counter("flipside_refusals_total", "Errors told to clients."), []string{"code"}),
		redisErrors:   with.NewCounterVec(counter("flipside_redis_errors_total", "Calls to Redis that failed."), []string{"kind"}),
		CommitDelay: with.NewHistogram(prometheus.HistogramOpts{
			Name: "flipside_commit_seconds", Help: "Time from handing a commit to the store until its answer.",
			Buckets: prometheus.ExponentialBuckets(0.000125, 2, 15),
		}),
	}
	for _, kind := range []string{"unreachable", "full", "damaged", "unsaved"} {
		m.redisErrors.WithLabelValues(kind) // so that alerts find a zero, and not nothing
	}
	return m
}

// Gauge adds a metric that is read at each scrape.
func (m *metrics) Gauge(name, help string, value func() int) {
	m.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(value()) }))
}

// Handler serves the metrics to Prometheus.
func (m *metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
