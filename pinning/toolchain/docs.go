package toolchain

import "originate/internal/finding"

func doc(id string, severity finding.Severity, summary, detail string) finding.Doc {
	return finding.Doc{ID: id, Severity: severity, Summary: summary, Detail: detail}
}

var (
	ansibleMissing = doc("ansible-missing", finding.Note, "No Ansible is pinned yet, and none is on PATH",
		"None has to be installed. 'originate pin' builds the right one in the cache, and 'originate install' does so by itself.")
	cannotPin = doc("ansible-cannot-be-pinned", finding.Error, "This machine cannot build the release's Ansible",
		"Releases before 3.11 need Python 2.7, which conda-forge does not build for Apple silicon. Install one with pyenv, or run originate on one of the hosts.")
	ansibleCannotStart = doc("ansible-cannot-start", finding.Error, "ansible-playbook fails before it prints its version",
		"Usually an old Ansible was installed on Python 3.12 or later, or the Python that it was installed with has been removed. 'originate pin' builds one that runs.")
	ansibleTooOld = doc("ansible-too-old", finding.Error, "Ansible is older than the playbooks accept",
		"Each release's playbooks have a lowest version and stop below it. CentOS 7's own package is too old for 3.9 and later. 'originate explain RELEASE' lists the bounds.")
	ansibleTooNew = doc("ansible-too-new", finding.Error, "Ansible is newer than the playbooks can run on",
		"3.6 to 3.10 break on Ansible 2.8, and 3.11 was never adapted to 2.10 or ansible-core, which is all that current systems ship. The playbooks' own check does not always notice, so the failure comes late.")
	ansibleKnownBad = doc("ansible-known-bad", finding.Error, "This Ansible is within the playbooks' bounds, but breaks the install",
		"Ansible 2.7.0 skips the etcd tasks without a word. Some other versions break only checkouts older than the catalogue's. After a run with such a version, uninstall before trying again.")
	pythonUntested = doc("ansible-python-untested", finding.Warning, "Ansible runs on a Python that the playbooks were not tried with",
		"What counts is the Python that starts ansible-playbook, which need not be the python on PATH. Before 3.11, the playbooks and many third-party roles have code that only Python 2 runs.")
	librariesUnknown = doc("ansible-libraries-unknown", finding.Note, "Ansible's libraries could not be checked",
		"ansible-playbook is a wrapper that does not say which Python it starts. Name the real script to have its libraries checked.")
	jinjaUnusable = doc("jinja2-unusable", finding.Error, "Ansible's Python has a Jinja2 that it cannot use",
		"Jinja2 3.1 removed environmentfilter, which Ansible 2.9 and older import, and 'pip install ansible==2.9.13' takes the newest Jinja2. The pinned environment has 2.11.3.")
	libraryMissing = doc("python-library-missing", finding.Error, "Ansible's Python lacks a module that the playbooks import",
		"The playbooks' plugins run on the control machine and import pkg_resources, distutils and six. setuptools 82 removed the first, and Python 3.12 the second.")
	openSSLUnusable = doc("pyopenssl-unusable", finding.Error, "pyOpenSSL is broken, or missing where named certificates need it",
		"pyOpenSSL before 22 fails on import beside cryptography 37 or later, and takes all of the playbooks' filters with it. Upstream's requirements.txt gives just that pair today.")
	passlibMissing = doc("passlib-missing", finding.Error, "Metrics is on, and the control machine has no passlib",
		"The metrics role writes a password file on the control machine. The pinned environment has passlib, but the 3.6 and 3.7 roles also ask the first python on PATH for it.")
	toolMissing = doc("control-tool-missing", finding.Error, "The control machine lacks a program that the playbooks run",
		"Ansible needs ssh. Metrics needs htpasswd and keytool, and logging needs keytool and patch, on the machine that runs the playbooks and not on the hosts.")
	wrongRelease = doc("playbooks-wrong-release", finding.Error, "The playbooks belong to another release",
		"Each release has a branch of openshift-ansible, release-X.Y, and a fresh clone is on master, which installs none of them. The tree's release is read from .tito/packages/openshift-ansible.")
	playbookMissing = doc("playbook-missing", finding.Error, "The release's entry playbook is not in the folder",
		"3.6 and 3.7 start from playbooks/byo/config.yml, later releases from playbooks/prerequisites.yml and playbooks/deploy_cluster.yml. Name the folder that holds playbooks/ and roles/.")
	commitMissing = doc("playbooks-commit-missing", finding.Error, "The clone does not have the pinned commit",
		"A shallow or single-branch clone lacks the release's branch. Fetch it, or name a commit of your own in originate.ini.")
	workTreeUnused = doc("playbooks-work-tree-unused", finding.Warning, "The clone's work tree is not what will run",
		"From a git repository, originate unpacks the pinned commit into its cache and leaves the work tree alone. To run other playbooks, commit them and name the commit or branch in originate.ini.")
)

// Docs explains every finding of the gate and of doctor.
func Docs() []finding.Doc {
	return []finding.Doc{
		ansibleMissing, cannotPin, ansibleCannotStart, ansibleTooOld, ansibleTooNew, ansibleKnownBad, pythonUntested,
		librariesUnknown, jinjaUnusable, libraryMissing, openSSLUnusable, passlibMissing, toolMissing,
		wrongRelease, playbookMissing, commitMissing, workTreeUnused,
	}
}
