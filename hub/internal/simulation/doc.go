// Package simulation is tests alone. They run nodes, one store and clients in a synctest bubble, joined by connections in
// memory, so whatever waits, expires or recovers takes no real time. All the code that they run is the product's own.
//
// In TestSimulation a seed picks what twenty people do and what goes wrong, and promises_test.go checks the product's
// promises all the way. A seed repeats people's choices, but not ids, shuffles or the order of goroutines, so a failure prints
// its events. The other tests are fixed orders of events, among them each that the search has found to break a promise.
//
// A frozen node here is one whose links have stalled: its own timers go on.
package simulation
