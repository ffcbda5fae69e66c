package rig

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// Holds checks that a value, as JSON, has at least the given fields.
func Holds(t testing.TB, value any, want string) {
	t.Helper()
	got, ok := value.(string)
	if !ok {
		got = JSON(value)
	}
	if lacks := Lacks(got, want); lacks != "" {
		t.Fatalf("%s, in %s", lacks, got)
	}
}

// Fails checks that a request was refused with this status, and a message that holds some text.
func Fails(t testing.TB, a Answer, status int, text string) {
	t.Helper()
	if a.Status != status || a.Code == "" || !strings.Contains(a.Message+" "+string(a.Code), text) {
		t.Errorf("got %d %s, want %d with %q", a.Status, a.Body, status, text)
	}
}

// Lacks says where one JSON text falls short of another, or is empty if it doesn't. Extra fields are allowed, as later
// releases may add them. In want, "<string>" and "<number>" stand for any of that type.
func Lacks(got, want string) string {
	var g, w any
	if json.Unmarshal([]byte(got), &g) != nil || json.Unmarshal([]byte(want), &w) != nil {
		return fmt.Sprintf("%.200q or %.200q is not JSON", got, want)
	}
	return lacks("", g, w)
}

func lacks(path string, got, want any) string {
	switch got := got.(type) {
	case string:
		if want == "<string>" {
			return ""
		}
	case float64:
		if want == "<number>" {
			return ""
		}
	case map[string]any:
		if want, ok := want.(map[string]any); ok {
			return lacksFields(path, got, want)
		}
	case []any:
		if want, ok := want.([]any); ok && len(want) == len(got) {
			for i := range want {
				if lack := lacks(fmt.Sprint(path, ".", i), got[i], want[i]); lack != "" {
					return lack
				}
			}
			return ""
		}
	}
	if reflect.DeepEqual(got, want) {
		return ""
	}
	return fmt.Sprintf("%s is %s, want %s", path, JSON(got), JSON(want))
}

func lacksFields(path string, got, want map[string]any) string {
	for name := range want {
		value, ok := got[name]
		if !ok {
			return path + "." + name + " is missing"
		}
		if lack := lacks(path+"."+name, value, want[name]); lack != "" {
			return lack
		}
	}
	return ""
}
