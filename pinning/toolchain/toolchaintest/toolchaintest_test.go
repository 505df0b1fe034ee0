package toolchaintest

import "testing"

func TestEveryEnvironmentBuildsAndRunsItsVersion(t *testing.T) {
	for _, version := range []string{"2.9.13", "2.7.10", "2.3.2.0", "2.7.0", "2.8.6"} {
		t.Run(version, func(t *testing.T) {
			if env := Ansible(t, version); env.Ansible != version || env.Modules["passlib.apache"].Version != "1.7.4" {
				t.Errorf("got %+v", env)
			}
		})
	}
}
