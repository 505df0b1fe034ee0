# Where packages are now. {series} is the release without its dot.
repositories:
  vault: https://vault.centos.org/7.9.2009
  origin: paas/x86_64/openshift-origin{series}/ # follows from the vault's layout; unconfirmed
  origin_key: https://www.centos.org/keys/RPM-GPG-KEY-CentOS-SIG-PaaS
  epel: https://archives.fedoraproject.org/pub/archive/epel/7/x86_64/Packages/e/epel-release-7-14.noarch.rpm

# What an inventory must say today that old guides do not. Values are written as in [OSEv3:vars].
# "public" rows apply only without a private registry, "feature" rows only with that feature on.
workarounds:
  - variable: openshift_enable_origin_repo
    value: "False"
    deployment: origin
    why: The playbooks would add a repository on mirror.centos.org, which closed in July 2024, and every yum command would then fail.
    source: roles/openshift_repos
  - variable: openshift_additional_repos
    value: "[{'id': 'centos-openshift-origin{series}', 'name': 'centos-openshift-origin{series}', 'baseurl': '{origin}', 'enabled': 1, 'gpgcheck': 1, 'gpgkey': '{origin_key}'}]"
    deployment: origin
    why: Where this release's signed RPMs are instead. Preflight checks that it answers.
    source: roles/openshift_repos
  - variable: openshift_epel_rpm_url
    value: "{epel}"
    deployment: origin
    releases: "= 3.11"
    why: The playbooks always install EPEL 7, from an address that is gone.
    source: roles/openshift_repos/tasks/centos_repos.yml; rstudio/r-system-requirements#184
  - variable: oreg_url
    value: quay.io/openshift/origin-${component}:${version}
    deployment: origin
    releases: "= 3.10"
    public: true
    why: The control plane image left Docker Hub in October 2023. A copy on quay.io is unconfirmed; preflight looks for it.
    source: openshift/origin#28339
  - variable: openshift_hosted_manage_registry_console
    value: "False"
    deployment: origin
    releases: ">= 3.9"
    why: The registry console's image is no longer known to be public, and the image check stops the install without it.
    source: cockpit-project/cockpit#13654
  - variable: osm_use_cockpit
    value: "False"
    deployment: origin
    releases: "<= 3.9"
    why: Cockpit's image was deleted in March 2020, and the image check stops the install without it.
    source: cockpit-project/cockpit#13654
  - variable: etcd_image
    value: "{registry}/rhel7/etcd"
    deployment: origin
    releases: ">= 3.7, <= 3.9"
    feature: containerized
    why: The default, on registry.fedoraproject.org, is gone.
    source: openshift/openshift-ansible#12197
  - variable: openshift_metrics_image_version
    value: v3.9
    deployment: origin
    releases: "= 3.9"
    feature: metrics
    why: The metrics images were never tagged v3.9.0.
    source: openshift/origin#19440
  - &bundles
    variable: ansible_service_broker_registry_tag
    value: v3.11
    deployment: origin
    releases: "= 3.11"
    feature: ansible-broker
    why: The bundles that were built for this release. The default is latest, which need not suit its broker.
    source: a Dockerfile for each tag in ansibleplaybookbundle/postgresql-apb; ansibleplaybookbundle/ansible-playbook-bundle#320
  - {<<: *bundles, value: v3.10, releases: "= 3.10"}
  - {<<: *bundles, value: v3.9, releases: "= 3.9"}
  - variable: ansible_service_broker_etcd_image_tag
    value: v3.2.22
    deployment: origin
    releases: "< 3.10"
    feature: ansible-broker
    why: The default is latest, whose old manifest format current tools cannot mirror. This is the etcd that 3.10 uses.
    source: etcd-io/etcd#17812
