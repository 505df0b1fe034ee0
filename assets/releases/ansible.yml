# Each pinned Ansible, with the Pythons it may run on, best first.
environments:
  - {ansible: 2.9.13, pythons: ["3.6", "2.7", "3.7", "3.8"]}
  # The 3.7, 3.9 and 3.10 playbooks keep a Python 3 fault in rendering identity providers (openshift/openshift-ansible#11755).
  - {ansible: 2.7.10, pythons: ["2.7"]}
  - {ansible: 2.3.2.0, pythons: ["2.7"]}

# What goes beside Ansible, for both providers. "ansible" and "python" limit a row to those versions.
# "unsolved" marks a pure-Python package whose conda metadata wrongly excludes old Pythons.
libraries:
  - {name: Jinja2, version: 2.11.3, why: 3.1 removed a name that Ansible imports}
  - {name: PyYAML, version: 5.3.1}
  - {name: pyOpenSSL, version: 19.1.0, why: named certificates}
  - {name: cryptography, version: "2.8", python: "< 3", why: 37 and later break this pyOpenSSL}
  - {name: cryptography, version: 2.9.2, python: ">= 3, < 3.8"}
  - {name: cryptography, version: 3.4.8, python: ">= 3.8"}
  - {name: passlib, version: 1.7.4, unsolved: true, why: metrics}
  - {name: six, version: 1.16.0}
  - {name: setuptools, version: 44.0.0, python: "< 3.8", why: "the playbooks import pkg_resources, which 82 removed"}
  - {name: setuptools, version: 59.8.0, python: ">= 3.8"}
  - {name: paramiko, version: 2.7.2, ansible: "< 2.8", why: pkg_resources breaks without it}
  - {name: pycrypto, version: 2.6.1, ansible: "< 2.4", why: pkg_resources breaks without it}
  - {name: MarkupSafe, version: 1.1.1}
  - {name: cffi, version: 1.14.0, python: "< 3.8"}
  - {name: cffi, version: 1.15.1, python: ">= 3.8"}
  - {name: pycparser, version: "2.21"}
  - {name: enum34, version: 1.1.10, python: "< 3"}
  - {name: ipaddress, version: 1.0.23, python: "< 3"}
  - {name: bcrypt, version: 3.1.7, ansible: "< 2.8"}
  - {name: PyNaCl, version: 1.3.0, ansible: "< 2.8"}

# Control machines, by Go's name. Without "ansible_builds", conda-forge gives only the Python and pip does the rest.
platforms:
  linux/amd64: {conda: linux-64, ansible_builds: true}
  linux/arm64: {conda: linux-aarch64}
  darwin/amd64: {conda: osx-64}
  darwin/arm64: {conda: osx-arm64, pythons: ">= 3.8"}

# Ansible versions that must not run a release's playbooks. The first match answers.
# "playbooks" limits a row to checkouts older than the catalogue's.
limits:
  - {kind: too-old, releases: "= 3.6", ansible: "< 2.2.2", why: &own_gate "The playbooks' own version check stops the run.", source: &gate aa_version_requirement.py}
  - {kind: too-old, releases: "= 3.7", ansible: "< 2.3.2", why: *own_gate, source: *gate}
  - {kind: too-old, releases: ">= 3.9, <= 3.10", ansible: "< 2.4.3", why: *own_gate, source: *gate}
  - {kind: too-old, releases: "= 3.11", ansible: "< 2.5.7", why: *own_gate, source: *gate}
  - kind: known-bad
    ansible: "= 2.7.0"
    why: It passes the playbooks' version check, then silently skips the etcd tasks. master.etcd-ca.crt is never made, and some twenty minutes later the control plane has not come up. Only a clean install recovers.
    source: ansible/ansible#46833
  - kind: too-new
    releases: "<= 3.10"
    ansible: ">= 2.8"
    why: These playbooks were never adapted to Ansible 2.8 or later. Filters such as lib_utils_oo_collect are not found and the wait for the control plane fails; 2.9 also removed syntax that 3.6 to 3.9 use.
    source: openshift/openshift-ansible#11628
  - kind: too-new
    ansible: ">= 2.10"
    why: Ansible 2.10 moved most modules into collections and changed the plugin interfaces. The playbooks' version check lets it through, but they were never adapted to it.
    source: requirements.txt
  - kind: known-bad
    ansible: ">= 2.8"
    playbooks: ">= 3.11, < 3.11.125"
    why: Playbooks this old do not find their filters or docker_info under Ansible 2.8 and later, and the wait for the control plane fails.
    source: openshift/openshift-ansible#11644
  - kind: known-bad
    ansible: ">= 2.9"
    playbooks: ">= 3.11, < 3.11.307"
    why: Playbooks this old write wrong persistent volume templates under Ansible 2.9.
    source: commit 31d010b71
  - kind: known-bad
    ansible: ">= 2.9.10"
    playbooks: ">= 3.11, < 3.11.399"
    why: With playbooks this old, tasks delegated to a host run on the control machine instead.
    source: openshift/openshift-ansible#12312
  - {kind: known-bad, ansible: ">= 2.7", playbooks: ">= 3.9, < 3.9.92", why: &inline "Playbooks this old pass inline variables to task imports, which Ansible 2.7 rejects.", source: commit 7b7f8c074}
  - {kind: known-bad, ansible: ">= 2.7", playbooks: ">= 3.10, < 3.10.160", why: *inline, source: commit d21f8a3da}
  - {kind: known-bad, ansible: ">= 2.7", playbooks: ">= 3.11, < 3.11.58", why: *inline, source: commit e88b89ab6}
  - {kind: known-bad, ansible: ">= 2.5, < 2.6", playbooks: ">= 3.9, < 3.9.34", why: "Ansible 2.5 loads hostvars lazily, which breaks the master filter plugin of playbooks this old.", source: "openshift/openshift-ansible#7722"}

# Its fetch action does not load in Ansible 2.3, and originate_fast has not been tried on 2.4 to 2.6.
mitogen: {tag: 0.2.10, commit: a154b7b134d954ea34de4c1beaca3aaa6f7514b9, ansible: ">= 2.7, < 2.10"}
