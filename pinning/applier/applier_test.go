package applier

import (
	"strings"
	"testing"
)

func TestJudge(t *testing.T) {
	const src = "https://git.example.test/redhat-cop/openshift-applier"
	for _, tc := range []struct{ requirements, python, name, why string }{
		{Pinned().Requirements(), "2.7.18", roleName, ""},
		{Pinned().Requirements(), "3.6.15", roleName, ""},
		{"- src: other\n- {name: applier, src: '" + src + ".git', version: v2.0.6}", "3.7.2", "applier", "without -f"},
		{"- {src: '" + src + "', version: v2.0.6}", "2.7.18", roleName, ""},
		{"\ufeffroles:\r\n- {src: '" + src + "', version: v2.0.7}\r\n", "2.7.5", roleName, "IOError"},
		{"- git+" + src + ",v2.0.7,mine", "3.6.15", "mine", ""},
		{"- src: git+" + src + ",v2.0.0", "3.6.15", roleName, "needs Python 2"},
		{"- {src: '" + src + "', version: 0d73e08}", "3.6.15", roleName, ""},
		{"- src: " + src, "3.6.15", roleName, "newest"},
	} {
		r, err := Find([]byte(tc.requirements))
		if err != nil || r == nil || r.Name != tc.name {
			t.Errorf("Find(%q) = %+v, %v", tc.requirements, r, err)
			continue
		}
		got := Pinned().Judge(*r, "requirements.yml", tc.python)
		if (len(got) == 0) != (tc.why == "") || len(got) > 0 && !strings.Contains(got[0].Why, tc.why) {
			t.Errorf("%q on Python %s: %+v, want %q", tc.requirements, tc.python, got, tc.why)
		}
	}
}
