package export

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"originate/inventory"
	"originate/inventory/inventorytest"
)

func TestValuesAreLaidOutAsByTheLibrary(t *testing.T) {
	tagged := inventory.Parse("hosts.yml", []byte("all:\n  vars:\n    a: [[{b: !vault \"x\\n\\n y\\n\"}], !vault \" x\\n\", !unsafe '{{ c }}', {}, [], 089, ..., .inf]\n"))
	values := []inventory.Value{tagged.Group("all").Value("a")}
	r := inventorytest.NewRandom()
	for range 5000 {
		text := r.Text()
		values = append(values, inventory.ParseValue(r.Literal(0)), inventory.Dict(inventory.Entry{Key: "k" + strings.Join(strings.Fields(text), " "), Value: inventory.Strings(text)}))
	}
	for _, value := range values {
		var w blockWriter
		key := inventory.String("a").YAML()
		w.entry(key, value.YAML())
		if got, want := w.out.String(), w.encode(yaml.MappingNode, key, value.YAML()); got != want || w.err != nil {
			t.Fatalf("%v\ngot:\n%s\nwant:\n%s", w.err, got, want)
		}
	}
}

func TestLongKeysAndKeysOfSeveralLinesSurvive(t *testing.T) {
	long := strings.Repeat("k", 1000)
	inv := inventory.Parse("hosts.ini", []byte("["+long+"]\n"+long+"h a=\"[{'x\\\\ny': [1, {'"+long+long+"': {'b': 2}}]}]\"\n"))
	text, err := YAML(inv)
	if err != nil {
		t.Fatal(err)
	}
	back := inventory.Parse("hosts.yml", text)
	if len(back.Problems) > 0 || !back.Host(long+"h").In(long) {
		t.Fatalf("%+v\n%s", back.Problems, text)
	}
	if diff := cmp.Diff(inv.Hosts[0].Value("a").String(), back.Hosts[0].Value("a").String()); diff != "" || back.Hosts[0].Value("a").Len() != 1 {
		t.Errorf("%s\n%s", diff, text)
	}
}

func TestTheYAMLOfAHundredThousandHostsIsReadBack(t *testing.T) {
	text, err := YAML(load(t, inventorytest.HundredThousandHosts()[0].Write(t)))
	if err != nil {
		t.Fatal(err)
	}
	back := inventory.Parse("hosts.yml", text)
	if len(back.Hosts) != 100_000 || back.Hosts[99_999].Value("labels").Get("rack").Text() != "r99999" {
		t.Errorf("%d hosts, problems %+v", len(back.Hosts), back.Problems)
	}
}
