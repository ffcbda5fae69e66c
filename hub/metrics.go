package hub

import (
	"net/http"
	"regexp"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"flipside/room"
)

type metrics struct {
	registry                        *prometheus.Registry
	flips, conflicts, lateDeadlines prometheus.Counter
	commitDelay                     prometheus.Histogram
	refusals, redisErrors           *prometheus.CounterVec
}

func newMetrics(h *Hub) *metrics {
	registry := prometheus.NewRegistry()
	liveHeap := collectors.WithGoCollectorRuntimeMetrics(collectors.GoRuntimeMetricsRule{Matcher: regexp.MustCompile(`^/gc/heap/live:`)})
	registry.MustRegister(collectors.NewGoCollector(liveHeap), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	gauge := func(name, help string, value func() int) {
		with.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
			h.mu.Lock()
			defer h.mu.Unlock()
			return float64(value())
		})
	}
	counter := func(name, help string) prometheus.CounterOpts { return prometheus.CounterOpts{Name: name, Help: help} }

	gauge("flipside_sockets", "Sockets open on this node.", func() int { return len(h.sockets) })
	gauge("flipside_rooms", "Rooms that this node holds a copy of.", func() int { return len(h.replicas) })
	with.NewGauge(prometheus.GaugeOpts{
		Name: "flipside_build_info", Help: "The node's release.", ConstLabels: prometheus.Labels{"version": h.config.Version},
	}).Set(1)
	m := &metrics{
		registry:      registry,
		flips:         with.NewCounter(counter("flipside_flips_total", "Flips that this node has committed.")),
		conflicts:     with.NewCounter(counter("flipside_commit_conflicts_total", "Commits that lost to another and were tried again.")),
		lateDeadlines: with.NewCounter(counter("flipside_late_deadlines_total", "Deadlines found more than a second late.")),
		refusals:      with.NewCounterVec(counter("flipside_refusals_total", "Errors told to clients."), []string{"code"}),
		redisErrors:   with.NewCounterVec(counter("flipside_redis_errors_total", "Calls to Redis that failed."), []string{"kind"}),
		commitDelay: with.NewHistogram(prometheus.HistogramOpts{
			Name: "flipside_commit_seconds", Help: "Time from handing a commit to the store until its answer.",
			Buckets: prometheus.ExponentialBuckets(0.000125, 2, 15),
		}),
	}
	m.redisErrors.WithLabelValues("unreachable") // so that alerts find a zero, and not nothing
	m.redisErrors.WithLabelValues("full")
	return m
}

func (m *metrics) committed(kind room.Kind) {
	if kind == room.KindFlip || kind == room.KindMatch || kind == room.KindMiss {
		m.flips.Inc()
	}
}

// Metrics returns the node's Prometheus metrics. Serve them on a port that the public can't reach.
func (h *Hub) Metrics() http.Handler {
	return promhttp.HandlerFor(h.metrics.registry, promhttp.HandlerOpts{})
}
