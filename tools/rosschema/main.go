// Rosschema writes schema/ros/listed from responses of ROS's GetResourceType API.
//
//	aliyun ros GetResourceType --ResourceType ALIYUN::ECS::VPC | go run ./tools/rosschema
//
// It reads any number of responses from standard input and rewrites the file of each type.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"caplint/linter/definition"
)

type response struct {
	ResourceType string
	Properties   map[string]property
	Attributes   map[string]json.RawMessage
}

var typeName = regexp.MustCompile(`^(ALIYUN|DATASOURCE)(::\w+)+$`)

func main() {
	root := flag.String("schema", "schema", "the schema folder")
	flag.Parse()
	written, err := refresh(*root, os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("wrote", written, "types")
}

func refresh(root string, responses io.Reader) (written int, err error) {
	for decoder := json.NewDecoder(responses); ; {
		var r response
		switch err := decoder.Decode(&r); {
		case errors.Is(err, io.EOF):
			return written, nil
		case err != nil:
			return written, err
		case strings.HasPrefix(r.ResourceType, "MODULE::"):
			continue // a module's properties change with its version
		case !typeName.MatchString(r.ResourceType):
			return written, fmt.Errorf("not a GetResourceType response: its ResourceType is %q", r.ResourceType)
		}
		text, err := render(r)
		if err != nil {
			return written, fmt.Errorf("%s: %w", r.ResourceType, err)
		}
		path := filepath.Join(root, definition.ListedPath(r.ResourceType))
		if twin := caseTwin(path); twin != "" {
			log.Printf("left out %s: %s differs only in letter case; see ros/spellings.cue", r.ResourceType, twin)
			continue
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, text, 0o644)); err != nil {
			return written, err
		}
		written++
	}
}

// caseTwin returns a file that would be the same as this one on Windows and macOS.
func caseTwin(path string) string {
	siblings, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*.cue")) // the pattern is well-formed
	for _, sibling := range siblings {
		if sibling != path && strings.EqualFold(sibling, path) {
			return sibling
		}
	}
	return ""
}
