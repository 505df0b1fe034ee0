package wizard

import (
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"originate/internal/editor"
)

func TestBackLosesNothing(t *testing.T) {
	d := start(t).keys("down", "enter", "down", "enter", "m.example.test bad_name!", "enter").shows("Which hosts?", "✗")
	d.keys("esc").shows("› 3.10").keys("esc").shows("› Multi-node")
	d.keys("enter", "enter").shows("m.example.test bad_name!")
	d.keys("clear", "m.example.test n.example.test", "enter", "hunt", "esc").shows("m.example.test n.example.test")
	d.keys("enter", "er2", "enter", "hunter2", "enter").shows("[ Install ]", "password set", "3.10", "2 hosts")
	d.keys("esc").shows("unchanged").keys("enter").shows("password set")
	d.choose("Folder").keys("-two", "esc", "enter").shows("mycluster-two")
	d.keys("esc").choose("Networks").keys("enter", "10.1", "esc").shows("not accepted yet").keys("enter").shows("› 10.1")
}

func TestAnotherLayoutAsksForItsHosts(t *testing.T) {
	d := start(t).keys("enter", "enter", "m.example.test", "enter", "esc", "esc", "esc", "down", "enter", "enter", "enter")
	d.shows("Which hosts?", "at least two hosts")
}

func TestPasswordIsAskedTwiceAndNeverShown(t *testing.T) {
	d := start(t).resize(140, 40).keys("enter", "enter", "m.example.test", "enter", "enter").shows("Which password", "✗")
	d.keys("?hunter2").hides("hunter2").keys("enter", "hunter3", "enter").shows("the two passwords differ")
	d.paste("a\tb").shows("a tab").paste("?hunter2\r").keys("enter", "?hunter2", "enter").shows("[ Install ]").hides("$2a$")
	d.choose("Users").choose("More users").keys("bob:tiger").shows("bob:•••••").keys("enter").shows("bob").hides("$2a$")
}

func TestKeysTypedDuringSlowWorkWaitTheirTurn(t *testing.T) {
	d := start(t)
	var pending []tea.Cmd
	for _, key := range []tea.KeyPressMsg{namedKeys["enter"], namedKeys["enter"], {Code: 'm', Text: "m"}} {
		_, cmd := d.Update(key)
		pending = append(pending, cmd)
	}
	d.shows("What kind of cluster?").run(tea.Batch(pending...))
	d.shows("Which hosts?", "› m")
}

func TestExactVersions(t *testing.T) {
	d := start(t).keys("enter", "down", "down", "down", "e").choose("Package version").keys("3.7.1", "enter").shows("known-bad", "3.7.2")
	d.keys("backspace", "2", "enter").shows("openshift_image_tag v3.7.2").keys("esc").shows("› 3.7")
	d.keys("enter", "esc").shows("openshift_pkg_version -3.7.2")
}

func TestAVersionOfAnotherSeriesSwitchesTheRelease(t *testing.T) {
	const notice = "switches the release from 3.11 to 3.9"
	d := start(t).keys("enter", "e").choose("Package version").keys("3.8.0", "enter").shows("✗", "3.8").hides("switches")
	d.keys("clear", "3.9.0").shows(notice).keys("enter").shows("Exact versions", notice, "openshift_release v3.9")
	d.keys("esc").shows("› 3.9").keys("enter", "m.example.test", "enter", "tiger", "enter", "tiger", "enter").shows("Origin 3.9")
	d.choose("Exact versions").choose("Image tag").keys("clear", "v3.7.1", "enter").shows("known-bad").hides("switches")
	d.resize(100, 40).keys("clear", "v3.11.0").shows("from 3.9 to 3.11", "Ansible 2.7.10 becomes 2.9.13", "tag becomes v3.11.0").keys("esc", "esc").shows("Origin 3.9")
}

func TestAChangeOfReleaseSaysWhatItAlters(t *testing.T) {
	d := start(t).toReview(0, "m.example.test").choose("Release").keys("down", "down")
	d.shows("Ansible 2.9.13 becomes 2.7.10").keys("esc").shows("Origin 3.11")
}

func TestChecksNameEachMissingAnswerOnce(t *testing.T) {
	d := start(t).toReview(0, "m.example.test").choose("Proxy").keys("enter", "http://bob@proxy.example.test", "enter", "esc", "home")
	if screen := d.choose("Checks").screen(); strings.Count(screen, "Proxy password") != 1 {
		t.Errorf("the missing password is not named once:\n%s", screen)
	}
	d.keys("esc").choose("Certificates").keys("enter", "/api.crt", "enter", "esc").shows("3 answers are missing")
	d.keys("end").shows("› Other variables")
}

func TestPaneIsNamedAfterTheOpenedFile(t *testing.T) {
	startOn(t, "hosts.ini", "[masters]\nm.example.test\n").resize(140, 40).shows("│ hosts.ini")
}

func TestPaneStartsAtTheTopOfAComment(t *testing.T) {
	lines := []string{"a=1", "", "# one", "# two", "b=1", "", "# three", "c=1"}
	for _, focus := range []int{5, 6, 7} {
		if first := firstShown(lines, focus, 0); first != 2 {
			t.Errorf("with the focus on %d the pane starts at %q", focus, lines[first])
		}
	}
}

func TestAWrappedRowScrollsAsOne(t *testing.T) {
	rows := []string{"a", "b\nb2", "c", "d", "e\ne2", "f", "g", "h"}
	for cursor, row := range rows {
		lines := tallWindow(rows, cursor, 6)
		got := "\n" + strings.Join(lines, "\n") + "\n"
		has := func(line string) bool { return strings.Contains(got, "\n"+line+"\n") }
		if len(lines) > 6 || !has(row) || has("b") != has("b2") || has("e") != has("e2") {
			t.Errorf("at row %d:%s", cursor, got)
		}
	}
}

func TestHostTable(t *testing.T) {
	d := start(t).keys("down", "enter", "enter", "l", "down", "enter").shows("› lab.example.test")
	d.paste("n1.example.test # old\rn2.example.test\r").keys("down", "down", "enter").shows("3 hosts", "remove")
	d.keys("n[3:4].example.test", "enter").shows("5 hosts").keys("right", "down", "enter", "enter").shows("6 hosts", "lb.example.test")
	d.keys("down", "down", "right", "enter").shows("2 etcd", "an even number")
	d.keys("right", "right", "right", "right", "right", "right", "enter").shows("5 hosts").hides("n1.example")
	d.keys("esc").shows("Which hosts?", "lb.example.test").hides("n1.example")
}

func TestAnyVariableIsCompletedAndChecked(t *testing.T) {
	d := start(t).toReview(0, "m.example.test").choose("Other variables")
	d.keys("openshift_disable_ch", "tab", "disk_availability", "enter", "openshift_relase=1", "enter")
	d.shows("openshift_disable_check=disk_availability", "did you mean openshift_release")
	d.keys("down", "enter", ",memory_availability", "enter", "down", "down", "right", "enter").hides("relase")
	d.keys("esc", "left", "right", "enter")
	if saved := read(t, "mycluster/inventory.ini"); !strings.Contains(saved, "disk_availability,memory_availability") {
		t.Errorf("the variable was not saved:\n%s", saved)
	}
}

func TestPaneMarksWhatIsBeingTyped(t *testing.T) {
	d := start(t).resize(140, 40).toReview(0, "m.example.test").choose("Networks").keys("enter").hides("│ +")
	d.keys("10.64.0.0/14").shows("+ osm_cluster_network_cidr=10.64.0.0/14")
}

func TestSavingOpensAnAnswerThatNoLongerFits(t *testing.T) {
	d := start(t).toReview(0, "m.example.test").choose("Networks").keys("enter", "172.30.0.0/16").shows("overlaps")
	d.keys("enter", "esc", "left", "right", "enter").shows("Pod network", "overlaps")
}

func TestAnswersStillToComeAreNoError(t *testing.T) {
	d := start(t).toReview(0, "m.example.test").choose("Users").choose("Other login").keys("down").hides("✗")
	d.keys("enter").shows("› Other login LDAP", "LDAP URL ✗ needed")
}

func TestAnErrorStopsInstallButNotSave(t *testing.T) {
	d := start(t).toReview(0, "m.example.test").choose("Other variables").keys("openshift_hostname=m", "enter").shows("✗")
	d.keys("esc", "left", "enter").shows("Checks", "1 error")
	if _, err := os.Stat("mycluster"); d.ended || err == nil {
		t.Fatal("the install went ahead")
	}
	d.keys("esc", "right", "enter")
	if !d.ended || d.outcome.Install || !d.outcome.Findings.HasErrors() {
		t.Errorf("outcome %+v", d.outcome)
	}
}

func TestAnExistingFolderIsNotOverwrittenUnasked(t *testing.T) {
	d := start(t).toReview(0, "m.example.test")
	if err := os.Mkdir("mycluster", 0o755); err != nil || os.WriteFile("mycluster/inventory.ini", []byte("precious\n"), 0o600) != nil {
		t.Fatal("cannot make the folder")
	}
	d.keys("enter").shows("already exists", "- precious", "[ Go back ]").keys("enter")
	if d.ended || read(t, "mycluster/inventory.ini") != "precious\n" {
		t.Fatal("Enter, pressed twice, overwrote the folder")
	}
	d.keys("enter", "left", "enter")
	if !d.outcome.Install || read(t, "mycluster/inventory.ini.bak") != "precious\n" {
		t.Errorf("outcome %+v", d.outcome)
	}
}

func TestEditsAnInventoryInPlace(t *testing.T) {
	d := startOn(t, "hosts", handWritten).resize(140, 40).shows("Editing hosts", "[ Save ]").hides("swordfish")
	d.choose("Networks").keys("enter", "10.64.0.0/14", "enter", "esc", "left", "enter")
	d.shows("Save these changes?", "+ osm_cluster_network_cidr=10.64.0.0/14").hides("swordfish").keys("enter")
	saved := read(t, "hosts")
	for line := range strings.Lines(handWritten) {
		if !strings.Contains(saved, line) {
			t.Errorf("%q is lost from:\n%s", line, saved)
		}
	}
	if !strings.Contains(saved, "10.64.0.0/14") || d.outcome.Saved != "hosts" {
		t.Errorf("outcome %+v, with:\n%s", d.outcome, saved)
	}
}

func TestInstallingALoneInventoryAsksForAFolder(t *testing.T) {
	working := strings.Replace(handWritten, "oreg_auth_password=swordfish\n", "", 1)
	d := startOn(t, "hosts", working).keys("left", "enter").shows("Which folder?").keys("enter")
	if d.outcome.Saved != "mycluster" || !d.outcome.Install || read(t, "mycluster/inventory.ini") != working {
		t.Errorf("outcome %+v:\n%s", d.outcome, d.screen())
	}
}

func TestOffersAnINICopyOfYAML(t *testing.T) {
	const yaml = "OSEv3:\n  vars: {openshift_release: v3.11}\n  children:\n    masters:\n      hosts: {m.example.test: }\n"
	d := startOn(t, "hosts.yml", yaml).shows("INI copy?").keys("enter", "enter")
	if read(t, "hosts.yml") != yaml || !strings.Contains(read(t, "mycluster/inventory.ini"), "[masters]\nm.example.test") {
		t.Errorf("outcome %+v", d.outcome)
	}
}

func TestExportsEveryFormat(t *testing.T) {
	d := start(t).toReview(0, "m.example.test").keys("right", "right")
	for _, format := range editor.Formats() {
		d.keys("enter").choose(format.Label).keys("enter").shows("Exported to")
		if path := format.Suggest("mycluster"); read(t, path) == "" {
			t.Errorf("%s is empty", path)
		}
	}
	d.keys("enter", "enter", "enter").shows("already exists", "[ Go back ]")
}

func TestResumesADraft(t *testing.T) {
	d := start(t).keys("down", "enter", "down", "enter", "half.typed")
	if kept, err := d.editor.Keep(*d.answers, true); !kept || err != nil {
		t.Fatal(kept, err)
	}
	drive(t, editor.New(testMachine)).shows("where you left off", "Multi-node", "3.10").keys("enter").shows("Which hosts?", "half.typed")
	drive(t, editor.New(testMachine)).keys("down", "enter").shows("› All-in-one")
	drive(t, editor.New(testMachine)).shows("What kind of cluster?")
}
