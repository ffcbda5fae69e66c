// Package docs holds the part of the manual that a node serves.
package docs

import _ "embed"

//go:embed openapi.yaml
var openAPI string

// OpenAPI returns the description of every HTTP route, in YAML.
func OpenAPI() string { return openAPI }
