package refusal

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// DescribeJSON says what is wrong with some JSON in its sender's terms, and not Go's.
func DescribeJSON(err error, into any) string {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		want := map[reflect.Kind]string{reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "a list", reflect.Map: "an object"}[wrong.Type.Kind()]
		if want == "" {
			want = "a whole number"
		}
		field := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:] // without the name of a struct that it is embedded by
		return fmt.Sprintf("%s must be %s, not this %.40s", field, want, wrong.Value)
	}
	if field, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		var known []string
		for _, f := range reflect.VisibleFields(reflect.TypeOf(into).Elem()) {
			if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" {
				known = append(known, name)
			}
		}
		return fmt.Sprintf("there is no field %.40s; there are %s", field, strings.Join(known, ", "))
	}
	return "expected one JSON object"
}
