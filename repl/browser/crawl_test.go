package browser

import (
	"encoding/json"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"procreason/reason"
)

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// waysOn returns the addresses to which a page leads, by its links and by the buttons that choose a step or a thing, and the IDs in it.
func waysOn(t *testing.T, body string) (addresses []string, ids map[string]bool) {
	page, err := html.Parse(strings.NewReader(body))
	must(t, err)
	ids, hidden := map[string]bool{}, url.Values{}
	for n := range page.Descendants() {
		if id := attribute(n, "id"); ids[id] && id != "" {
			t.Errorf("two elements have the ID %s", id)
		}
		ids[attribute(n, "id")] = true
		switch {
		case attribute(n, "href") != "" || attribute(n, "src") != "":
			addresses = append(addresses, attribute(n, "href")+attribute(n, "src"))
		case attribute(n, "type") == "hidden":
			hidden.Set(attribute(n, "name"), attribute(n, "value"))
		case attribute(n, "form") == "choose":
			addresses = append(addresses, address{"/procedure", hidden}.With(attribute(n, "name"), attribute(n, "value")))
		}
	}
	return addresses, ids
}

// crawl follows links from some pages. Of the addresses that have the same parameters, and are reached from the same
// kind of page, it visits the first few. It returns how many it visited of each path.
func crawl(t *testing.T, s *Server, few int, starts ...string) map[string]int {
	type way struct{ from, to string }
	var queue []way
	for _, start := range starts {
		queue = append(queue, way{start, start})
	}
	markup := regexp.MustCompile(`<script>|<zorb>|<i>soap`)
	visits, shapes, seen := map[string]int{}, map[string]int{}, map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		w := queue[0]
		to, err := url.Parse(w.to)
		must(t, err)
		fromPath, _, _ := strings.Cut(w.from, "?")
		shape := fromPath + to.Path + strings.Join(slices.Sorted(maps.Keys(to.Query())), " ")
		if seen[w.to] || shapes[shape] >= few && w.from != w.to {
			continue
		}
		seen[w.to] = true
		shapes[shape]++
		visits[to.Path]++
		status, body := get(s, to.RequestURI())
		if status != http.StatusOK || to.Host != "" || markup.MatchString(body) || to.Query().Get("format") == "json" && !json.Valid([]byte(body)) {
			t.Errorf("%s leads to %s: status %d\n%.300s", w.from, w.to, status, body[max(0, strings.Index(body, `class="error"`)):])
		} else if strings.HasPrefix(body, "<!doctype") {
			addresses, ids := waysOn(t, body)
			if !ids[to.Fragment] {
				t.Errorf("%s leads to %s, which has no such place", w.from, w.to)
			}
			for _, next := range addresses {
				if place, within := strings.CutPrefix(next, "#"); !within {
					queue = append(queue, way{w.to, next})
				} else if !ids[place] {
					t.Errorf("%s has no place %s", w.to, next)
				}
			}
		}
	}
	return visits
}

func TestEveryLinkLeadsToAPageWithJSONAndNoMarkupOfTheUser(t *testing.T) {
	for name, builtin := range map[string]reason.Builtin{"with lexicons": reason.BuiltinLexicons, "without": reason.BuiltinNone} {
		t.Run(name, func(t *testing.T) {
			s, r := newServer(t, builtin)
			fill(t, r)
			fillForWriters(t, r)
			fillWithTasks(t, r)
			visits := crawl(t, s, 3, "/", "/compare?before=roles&after=bow", "/run?name=links", "/search?q=b", "/search?q=zo", "/node?name=baking", "/node?name=stone+cycle", "/node?name=bread",
				"/query?goal=role(P,R,T)&why=yes", "/procedure", "/document", link("/procedure", "text", "1. Open the <zorb> lid.\n2. Run `<script>`.\n3. Close the lid."))
			pages, err := fs.Glob(pageFiles, "pages/*.html")
			must(t, err)
			for _, page := range pages {
				text, err := fs.ReadFile(pageFiles, page)
				must(t, err)
				name := strings.TrimSuffix(path.Base(page), ".html")
				if strings.HasPrefix(string(text), `{{template "top"`) && name != "missing" && name != "no-run" && name != "home" && visits["/"+name] < 2 {
					t.Errorf("/%s was visited %d times", name, visits["/"+name])
				}
			}
		})
	}
}
