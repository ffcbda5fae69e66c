package embedded

import (
	"reflect"
	"time"

	"github.com/alicebob/miniredis/v2"
)

// tables are three of miniredis's own, which are used under mu. Its methods take twenty lookups to replace a string, and a
// flip needs three.
type tables struct {
	texts map[string]string
	lives map[string]time.Duration
	// versions counts each key's changes, for WATCH. We never watch, and miniredis never drops an entry, so left alone it
	// would keep the name of every game and room for as long as the node runs.
	versions map[string]uint
}

func tablesOf(keys *miniredis.RedisDB) tables {
	return tables{tableOf[string](keys, "stringKeys"), tableOf[time.Duration](keys, "ttl"), tableOf[uint](keys, "keyVersion")}
}

// tableOf panics if a release of miniredis has changed the field.
func tableOf[T any](keys *miniredis.RedisDB, name string) map[string]T {
	field := reflect.ValueOf(keys).Elem().FieldByName(name)
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Interface().(map[string]T)
}
