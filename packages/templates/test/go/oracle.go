// Command oracle renders templates with Go's own text/template.
//
// It reads {"data": ..., "templates": [...]} on standard input, and prints an
// array with the output of each template, or null where Go refuses it.
package main

import (
	"encoding/json"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"text/template"
)

// normalize makes each whole number an int, and drops the spare capacity that decoding leaves in a list.
func normalize(value any) any {
	switch v := value.(type) {
	case float64:
		if v == math.Trunc(v) && math.Abs(v) < 1<<53 {
			return int(v)
		}
	case []any:
		for i, item := range v {
			v[i] = normalize(item)
		}
		return slices.Clip(v)
	case map[string]any:
		for key, item := range v {
			v[key] = normalize(item)
		}
	}
	return value
}

func render(source string, data any) *string {
	var out strings.Builder
	parsed, err := template.New("case").Parse(source)
	if err != nil || parsed.Execute(&out, data) != nil {
		return nil
	}
	text := out.String()
	return &text
}

func main() {
	var input struct {
		Data      any
		Templates []string
	}
	if err := json.NewDecoder(os.Stdin).Decode(&input); err != nil {
		log.Fatal(err)
	}
	data := normalize(input.Data)
	outputs := make([]*string, len(input.Templates))
	for i, source := range input.Templates {
		outputs[i] = render(source, data)
	}
	if err := json.NewEncoder(os.Stdout).Encode(outputs); err != nil {
		log.Fatal(err)
	}
}
