# The releases on offer, newest first. A bare path is in openshift/openshift-ansible at the row's commit.
# Playbook tags are the tips of the release branches: the tags v3.10.0 and v3.11.0 are snapshots from 2018.
releases:
  - name: "3.11"
    recommended: true
    playbooks: {tag: 3.11.1159-1, commit: 9ad1cd9f258606d0abbbf018384aeb4f7adb1ba7}
    ansible: 2.9.13
    origin: {patch: 3.11.0, image_tag: v3.11, public_images: true}
    images_note: Origin's images were last seen on quay.io in October 2023.
    registry: {origin: quay.io/openshift/origin-, openshift-enterprise: registry.redhat.io/openshift3/ose-}
    entry: &split_entry
      prerequisites: playbooks/prerequisites.yml
      deploy: playbooks/deploy_cluster.yml
      scale_nodes: playbooks/openshift-node/scaleup.yml
      scale_masters: playbooks/openshift-master/scaleup.yml
      uninstall: playbooks/adhoc/uninstall.yml
      pre_install: playbooks/openshift-checks/pre-install.yml
    dialect: &node_groups {node_groups: true, infra_label: node-role.kubernetes.io/infra=true, schedulable_masters: true, wildcard_package: true}
    rpms: &hyperkube {master: ["", -clients, -hyperkube], node: ["", -clients, -node]}
    source: requirements.txt, roles/openshift_facts/defaults/main.yml; openshift/origin#28339

  - name: "3.10"
    playbooks: {tag: 3.10.183-1, commit: 87060cc09804261e92458e7c41f4a22efd860324}
    ansible: 2.7.10
    origin: {patch: 3.10.0, image_tag: v3.10}
    images_note: Origin's control plane image left Docker Hub in October 2023, and a copy on quay.io is unconfirmed.
    registry: {origin: docker.io/openshift/origin-, openshift-enterprise: registry.access.redhat.com/openshift3/ose-}
    entry: *split_entry
    dialect: *node_groups
    rpms: *hyperkube
    source: requirements.txt, inventory/hosts.example; openshift/origin#28339

  - name: "3.9"
    playbooks: {tag: 3.9.103-1, commit: d4c5c6c62800585506794a7d0d4ea7351a489b56}
    ansible: 2.7.10
    origin: {patch: 3.9.0, image_tag: v3.9.0}
    images_note: &no_images No public registry is known to still hold Origin's images for this release.
    registry: &docker_hub {origin: docker.io/openshift/origin-, openshift-enterprise: registry.access.redhat.com/openshift3/ose-}
    entry: *split_entry
    dialect: {infra_label: region=infra, schedulable_masters: true, htpasswd_file: /etc/origin/master/htpasswd}
    rpms: &systemd_master {master: ["", -clients, -master], node: ["", -node, -sdn-ovs]}
    source: requirements.txt, roles/lib_utils/action_plugins/sanity_checks.py; openshift/openshift-ansible#8030

  - name: "3.7"
    playbooks: {tag: 3.7.129-1, commit: 2174e9a180fe285937bfba38c8d5a6be243d4ab5}
    ansible: 2.3.2.0
    origin: {patch: 3.7.2, image_tag: v3.7.2}
    images_note: *no_images
    registry: *docker_hub
    entry: &byo_entry
      deploy: playbooks/byo/config.yml
      scale_nodes: playbooks/byo/openshift-node/scaleup.yml
      scale_masters: playbooks/byo/openshift-master/scaleup.yml
      uninstall: playbooks/adhoc/uninstall.yml
      pre_install: playbooks/byo/openshift-checks/pre-install.yml
    dialect: {infra_label: region=infra, htpasswd_file: /etc/origin/master/htpasswd, cluster_method: native}
    rpms: *systemd_master
    source: requirements.txt, roles/openshift_service_catalog/vars/default_images.yml; openshift/openshift-ansible#8192

  - name: "3.6"
    playbooks: {tag: 3.6.173.0.164-1, commit: b796137d307baa0156b9ca2be57a314d5875b0e6}
    ansible: 2.3.2.0 # upstream pins 2.3.1.0, of which conda-forge has no build
    origin: {patch: 3.6.1, image_tag: v3.6.1}
    images_note: *no_images
    registry: *docker_hub
    entry: *byo_entry
    dialect: {infra_label: region=infra, htpasswd_file: /etc/origin/master/htpasswd, cluster_method: native, prompt_override: openshift_override_hostname_check}
    rpms: *systemd_master
    source: requirements.txt, playbooks/common/openshift-cluster/validate_hostnames.yml; openshift/origin#17192

# Versions that people ask for and cannot have. The first match answers.
refused:
  - {versions: "= 3.8", why: "3.8 was published only as a step inside the upgrade from 3.7 to 3.9, and its playbooks have no 3.8 repository", use: "3.9"}
  - {versions: "= 3.1", why: "3.1 is too old, and is usually 3.10 that something read as a number", use: v3.10}
  - {versions: "< 3.6", why: "releases before 3.6 (Origin 1.5 and older) are not covered"}
  - {versions: ">= 4", why: "OpenShift 4 is installed with openshift-install, not with these playbooks"}

# Origin RPMs of the CentOS PaaS SIG. The first match answers; a row without a build covers the whole version.
builds:
  - {patch: 3.11.0, source: "openshift/openshift-ansible#11224"}
  - {patch: 3.10.0, source: "openshift/openshift-ansible#8434"}
  - {patch: 3.9.0, source: "openshift/openshift-ansible#8030"}
  - {patch: 3.7.2, source: "openshift/openshift-ansible#8192"}
  - patch: 3.7.1
    build: "1"
    bad: its binaries call themselves v3.10.0-alpha.0, so the run stops with "Unknown short_version 3.10" or pulls images of that version
    source: openshift/origin#19013
  - patch: 3.7.1
    build: "2"
    full_build: 2.el7
    caveat: This rebuild worked for some; for others yum still mixed it with 3.7.1-1.
    source: openshift/origin#19013
  - patch: 3.7.1
    bad: two builds share this version, and the first, still in the repository, calls itself v3.10.0-alpha.0
    source: openshift/origin#19013
  - patch: 3.7.0
    bad: yum meets its tuned-profiles dependency with origin-node 3.7.1-1, and origin-sdn-ovs then conflicts
    source: openshift/origin#19013
  - {patch: 3.6.1, source: "openshift/origin#17192"}
  - {patch: 3.6.0, caveat: "3.6.1 supersedes this build.", source: "openshift/origin#19035"}

# What the playbooks let through. The first match answers.
# Sources: roles/openshift_sanitize_inventory, roles/openshift_version, roles/lib_utils/action_plugins/sanity_checks.py.
formats:
  - {variable: openshift_release, releases: ">= 3.9", pattern: '^v?\d+\.\d+(\.\d+)?$', shape: vX.Y}
  - {variable: openshift_release, pattern: '^v?\d+(\.\d+){1,3}$', shape: vX.Y}
  # 3.6 and 3.7 do not test for the dash, but drop the first character and glue the rest to the RPM name.
  - {variable: openshift_pkg_version, pattern: '^-', shape: -X.Y.Z}
  - {variable: openshift_image_tag, deployment: origin, releases: ">= 3.10", pattern: '^v?\d+\.\d+', shape: vX.Y}
  - {variable: openshift_image_tag, deployment: origin, releases: "= 3.7", pattern: '^(latest|v?\d+\.\d+(\.\d+(-[\w.-]*)?)?)$', shape: vX.Y.Z}
  - {variable: openshift_image_tag, deployment: origin, pattern: '^(latest|v?\d+\.\d+\.\d+(-[\w.-]*)?)$', shape: vX.Y.Z}
  - {variable: openshift_image_tag, releases: "= 3.6", pattern: '^(latest|v\d+\.\d+[.\d+]*(-\d+)?)$', shape: vX.Y.Z}
  - {variable: openshift_image_tag, releases: "< 3.10", pattern: '^(latest|v\d+\.\d+(\.\d+)*(-\d+(\.\d+)*)?)$', shape: vX.Y.Z}
  - {variable: openshift_image_tag, pattern: '^v\d+\.\d+(\.\d+)*(-\d+(\.\d+)*)?$', shape: vX.Y.Z}

# What a release can do, the variable that switches it, and where it is on unless switched off.
features:
  - {name: containerized, releases: "< 3.10", variable: containerized}
  - {name: crio, releases: ">= 3.7", variable: openshift_use_crio}
  - {name: registry-host-path, releases: ">= 3.10"}
  - {name: registry-console, releases: ">= 3.9", variable: openshift_hosted_manage_registry_console, on: ">= 3.9"}
  - {name: registry-console, variable: osm_use_cockpit, on: ">= 3.6"}
  - {name: web-console, releases: ">= 3.9", variable: openshift_web_console_install, on: ">= 3.9"}
  - {name: cluster-console, releases: ">= 3.11", variable: openshift_console_install, on: ">= 3.11"}
  - {name: monitoring, releases: ">= 3.11", variable: openshift_cluster_monitoring_operator_install, on: ">= 3.11"}
  - {name: monitoring, releases: "= 3.10", variable: openshift_monitoring_deploy}
  - {name: metrics, releases: ">= 3.7", variable: openshift_metrics_install_metrics}
  - {name: metrics, variable: openshift_hosted_metrics_deploy}
  - {name: logging, releases: ">= 3.7", variable: openshift_logging_install_logging}
  - {name: logging, variable: openshift_hosted_logging_deploy}
  - {name: service-catalog, variable: openshift_enable_service_catalog, on: ">= 3.7"}
  - {name: ansible-broker, variable: ansible_service_broker_install, on: ">= 3.7"}
  - {name: template-broker, releases: ">= 3.7", variable: template_service_broker_install, on: ">= 3.7"}
  # Upstream's metrics role asks the first python on PATH, not Ansible's own, for passlib.
  - {name: path-passlib-probe, releases: "<= 3.7"}
  - {name: logging-patch, releases: ">= 3.7"}
  - {name: six-import, releases: ">= 3.10"}
  - {name: broker-sandbox-role, releases: ">= 3.7"}
  - {name: broker-volume, releases: ">= 3.7, <= 3.9"}
  - {name: registry-nfs-opt-in, releases: ">= 3.9, <= 3.10"}
  - {name: provider-ca-file, releases: ">= 3.10"}
