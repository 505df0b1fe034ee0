# openshift-applier, which `originate apply` runs. The faults are in its filter plugin, and were
# reported in redhat-cop/openshift-applier#91.
source: https://github.com/redhat-cop/openshift-applier
# The last release made while OpenShift 3 was current.
version: v2.1.2
ansible: ">= 2.5"
playbook: playbooks/openshift-cluster-seed.yml
faults:
  - applier: "< 2.0.7"
    python: ">= 3"
    effect: Its filter plugin needs Python 2, so it either does not load, or gives oc a template's URL without -f and oc answers "invalid argument".
  - applier: "= 2.0.7"
    python: "< 3"
    effect: It takes a template that is already in the cluster, such as openshift//postgresql-persistent, for a file, and stops with IOError.
