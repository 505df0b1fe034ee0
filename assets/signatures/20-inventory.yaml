topic: The inventory
signatures:
- id: release-3-10-became-3-1
  message: The release was read as 3.1, not 3.10.
  why: An unquoted 3.10 in an inventory is read as a number, a float, which drops the zero.
  fix: Write openshift_release=v3.10, or quote it under [OSEv3:vars].
  match: ['origin-[a-z-]+:v3\.1[^0-9.]', 'ose-[a-z-]+:v3\.1[^0-9.]', 'origin(-[a-z]+)*-3\.1[^0-9.]', 'atomic-openshift(-[a-z]+)*-3\.1[^0-9.]', 'You provided:3\.1 and', 'You requested openshift_release 3\.1,']
  rules: [release-read-as-number]

- id: version-value-malformed
  message: One of the three version variables has the wrong form.
  why: Each has its own. The package version is glued to an RPM's name, so it starts with a dash and has no v.
  fix: Write them like openshift_release=v3.7, openshift_pkg_version=-3.7.2 and openshift_image_tag=v3.7.2. originate explain RELEASE gives the values.
  match: ['openshift_(image_tag|pkg_version|release) must be in the format', 'which is not a valid version string', 'No package matching (origin|atomic-openshift)[a-z-]*(v\d|[a-z]3\.)', 'Package (origin|atomic-openshift)[a-z-]*(v\d|[a-z]3\.)', 'No package (origin|atomic-openshift)[a-z-]*(v\d|[a-z]3\.)', 'float object has no attribute (startswith|split|replace)', 'openshift_pkg_version=v\d', 'Package (origin|atomic-openshift)-\.\d']
  rules: [version-format]

- id: version-values-disagree
  message: The release, image tag and package version do not name the same version.
  why: The playbooks need openshift_release to be part of the other two, and default it to their own branch.
  fix: Set all three to the values from originate explain RELEASE, and use that release's branch of the playbooks.
  match: ['must match same major version as openshift_release', 'is different from OCP image version', 'which is not a valid (version|release) for a', 'To install a containerized Origin release, you must set', 'Either OpenShift needs to be installed or openshift_release', 'openshift_version role was unable to set', 'OCP 3\.8 is not supported']
  rules: [versions-disagree]

- id: deployment-type-invalid
  message: The deployment type is missing, misspelt or contradicted.
  fix: Set openshift_deployment_type to origin or openshift-enterprise under [OSEv3:vars], and remove deployment_type.
  match: ['openshift_deployment_type must be defined and one of', 'Please set openshift_deployment_type to one of', 'openshift_deployment_type is set to ... deployment_type is set to', 'deployment_type is undefined']
  rules: [deployment-type]

- id: variable-no-longer-accepted
  message: The inventory sets a variable that this release has removed.
  why: Old guides still show openshift_hostname, openshift_node_labels and the image prefixes. The variable named as last_checked_var has nothing to do with it.
  fix: Delete those listed in the message, or use their replacements. In place of openshift_hostname, name the host itself with hostnamectl.
  match: ['Found removed variables', 'openshift_kubelet_name_override Cannot be defined', 'web console extensions must now be served as URLs', 'openshift_hosted_grafana_deploy are no longer used', 'Found image variables without version', 'ES_COPY feature is no longer supported', 'openshift_logging_mux_default_namespaces is not supported']
  rules: [removed-variable]

- id: htpasswd-filename-wrong
  message: The htpasswd identity provider has the wrong keys for this release.
  fix: Up to 3.9 give it a filename of /etc/origin/master/htpasswd; from 3.10 on leave filename out.
  match: ['contains a provider of kind==HTPasswdPasswordIdentityProvider', 'HTPasswdPasswordIdentityProvider missing required key', 'identityProvider\[\d\]\.provider\.file:Invalid value']
  rules: [htpasswd-filename]

- id: identity-providers-malformed
  message: openshift_master_identity_providers is not a valid list of providers.
  why: A missing quote or bracket leaves the value a string, and the playbooks then loop over its text.
  fix: Balance the quotes and brackets, keep the value on one line, and give each provider the keys of its kind.
  match: ['object has no attribute kind', 'failed (identity provider|provider|expects to filter on a list of identity|more than one provider|multiple providers|unknown mapping method|attributes for provider|claims for provider)', 'openshift_master_identity_providers ... invalid json', 'invalid json format variables:openshift_master_identity', 'oauthConfig\.identityProvider\[\d\] ... (Invalid|Required) value']
  rules: [identity-provider, structure-read-as-text/openshift_master_identity_providers]

- id: node-labels-became-text
  message: openshift_node_labels, or another dictionary, arrived as a string.
  why: A host line is split like a shell command, which removes one level of quotes.
  fix: Put double quotes around the whole dictionary and single quotes inside it.
  match: ['expects first param is a dict', 'failed expects (both|all) params ... dict']
  rules: [structure-read-as-text/openshift_node_labels, bad-host-line]

- id: structured-value-became-text
  message: A list or dictionary in the inventory is not well formed, so it arrived as a string or the wrong type.
  fix: Balance its quotes and brackets, and keep it on one line. originate check names the variable.
  match: ['Found invalid json format variables', 'is not a valid json string', 'unicode object has no attribute (items|keys|get|iteritems|name|labels)', 'AnsibleUnsafeText object has no attribute', 'AnsibleUnicode object has no attribute', 'str object has no attribute (items|keys|get|name|labels)', 'with_dict expects a dict', 'string indices must be integers', 'expects each line to be a colon separated', 'dictionary update sequence element', 'expects to filter on a (list|dict)', 'combine expects dictionaries', 'list object has no attribute (items|iteritems)']
  weak: true
  rules: [structure-read-as-text]

- id: node-group-invalid
  message: A node has no node group, or one that is not defined.
  why: From 3.10 on, groups replace node labels and every host in [nodes] needs one.
  fix: Give each node an openshift_node_group_name such as node-config-master, node-config-infra, node-config-compute or node-config-all-in-one. Your own openshift_node_groups replace these, and must cover the master and infra roles.
  match: ['openshift_node_group_name must be defined', 'not found in openshift_node_groups', 'in openshift_node_groups (must|requires)', 'No groups found in openshift_node_groups', 'Duplicate definition of group', 'Configmap for ... must be present', 'openshift_node_group_name is undefined', 'has no attribute openshift_node_group_name']
  rules: [node-group-missing, node-group-unknown, node-groups-invalid]

- id: etcd-group-absent
  message: The inventory has no [etcd] group, or Ansible did not see it.
  why: Embedded etcd is gone from 3.7 on.
  fix: Add an [etcd] group of one, three or five hosts, which may be the masters, and list it under [OSEv3:children]. If it is there, Ansible could not parse the inventory; originate check names the line.
  match: ['Running etcd as an embedded service is no longer supported', 'has no attribute (oo_first_etcd|oo_etcd_to_config|etcd[^_a-z])', 'requires g_etcd_hosts']
  rules: [etcd-missing]
  unless: ['Failed to parse ... with ini plugin', 'Unable to parse ... as an inventory source']
  task: ['Fail if no etcd hosts group is defined']

- id: etcd-hosts-mixed
  message: Some etcd hosts are masters and some are not, so the members start at different times and find no quorum.
  fix: From 3.10 on, put etcd on all the masters or on none of them.
  rules: [etcd-placement]

- id: host-groups-wrong
  message: A host group that this playbook needs is empty, too large or missing.
  fix: List the hosts under the group that the message names, and that group under [OSEv3:children]. New masters belong in both [new_masters] and [new_nodes].
  match: ['This playbook requires g_(lb|nfs|master|node|glusterfs)_hosts', 'The nfs group must be limited to one host', 'Detected no new_(nodes|masters|etcd)', 'Each host in new_masters must also appear', 'Please run playbooks/openshift-master/scaleup\.yml', 'has no attribute (oo_first_master|oo_masters_to_config|oo_nodes_to_config|masters)', 'etcd stand-alone hosts on atomic', 'Load balancers on atomic host', 'Detected new_etcd host is member']
  unless: ['Failed to parse ... with ini plugin', 'Unable to parse ... as an inventory source']

- id: cluster-hostname-unset
  message: Several masters are listed without the settings that make them one cluster.
  why: Every host would otherwise depend on the first master.
  fix: Set openshift_master_cluster_hostname to the load balancer's name, and up to 3.7 openshift_master_cluster_method=native.
  match: ['openshift_master_cluster_hostname must be set', 'openshift_master_cluster_method must be set', 'openshift_master_cluster_password must be set']
  rules: [cluster-hostname-missing, cluster-method-missing]

- id: master-is-not-a-node
  message: A master is missing from [nodes].
  why: From 3.10 on the control plane runs as pods of the node service, and only nodes are given that service and oc.
  fix: List every master in [nodes] as well, with a node group such as node-config-master.
  match: ['/etc/sysconfig/(origin|atomic-openshift)-node does not exist', 'oc adm ca create ... Errno 2\] No such file', 'Errno 2\] No such file or directory command:oc adm']
  rules: [master-not-in-nodes]

- id: masters-unschedulable
  message: The master is marked unschedulable, so the web console has nowhere to run.
  why: From 3.9 on the console is a pod that needs a schedulable master.
  fix: Remove openshift_schedulable=false from the masters.
  match: ['No schedulable masters found']
  clues: ['nodes are available: ... (NodeUnschedulable|were unschedulable)']
  rules: [master-unschedulable]

- id: nowhere-to-run
  message: No schedulable node matches a component's node selector; usually there is no infra node.
  why: The router, registry, monitoring and brokers select region=infra up to 3.9, and the infra role from 3.10 on.
  fix: From 3.10 on, put a host in node-config-infra, node-config-master-infra or node-config-all-in-one. Before that, label a schedulable node region=infra.
  match: ['No schedulable nodes found matching', 'nodes are available: ... (MatchNodeSelector|didnt match node selector|CheckServiceAffinity)', 'No nodes are available that match', 'no nodes available to schedule', 'failed to fit in any node', 'A node selector is required for Elasticsearch']
  unless: ['nodes are available: ... (Insufficient|NodeUnschedulable|were unschedulable|NodeNotReady|were not ready)']
  rules: [no-node-for-component]

- id: string-false-is-true
  message: CRI-O is being set up although it is not installed, most likely because a false was read as true.
  why: In an INI inventory a lowercase false is a string, not a boolean, and some tasks take any string as true.
  fix: Write openshift_use_crio=False with a capital F, or leave the variable out.
  match: ['Could not find the requested service cri-?o']
  rules: [string-boolean/openshift_use_crio]

- id: network-plugins-conflict
  message: More than one network plugin is switched on.
  fix: To use another plugin, set openshift_use_openshift_sdn=False and switch on exactly one.
  match: ['can not be used with (openshift sdn|flannel|nuage|contiv)', 'Only one of must be true', 'Calico playbook does not yet integrate']
  rules: [network-plugin]

- id: no-network-plugin
  message: No network plugin is running, so nodes stay NotReady.
  fix: Keep openshift_use_openshift_sdn on, or enable exactly one other network plugin with its os_sdn_network_plugin_name.
  clues: ['openshift_use_openshift_sdn=false']
  rules: [network-plugin]
  unless: ['openshift_use_(calico|flannel|contiv|nuage|kuryr|nsx)=true']

- id: networks-overlap
  message: The pod or service network overlaps the hosts' own.
  fix: Set osm_cluster_network_cidr (default 10.128.0.0/14) and openshift_portal_net (172.30.0.0/16) to unused ranges, then install afresh.
  match: ['conflicts with (host|cluster|service) network', 'overlaps with (cluster|service|host) network', 'is not part of (the )?(cluster|service) network', 'cannot change (clusterNetworkCIDR|the serviceNetworkCIDR|the hostSubnetLength)']
  rules: [network-overlap]

- id: storage-needs-opt-in
  message: The chosen storage is accepted only with an explicit opt-in.
  why: Upstream does not support NFS for the registry (openshift_hosted_registry_storage_kind), metrics or logging, nor dynamic storage without a provisioner.
  fix: Choose other storage, or set openshift_enable_unsupported_configurations=True.
  match: ['nfs is an unsupported type for', 'Using a storage kind of dynamic without']
  rules: [nfs-needs-opt-in, dynamic-storage]

- id: audit-policy-missing
  message: The audit policy file is not on the master, so the API server rejects its configuration.
  fix: Set openshift_master_audit_policyfile to a file on the control machine, or remove policyFile from openshift_master_audit_config.
  match: ['auditConfig\.policy(File|Configuration):']
  rules: [audit-config]

- id: master-config-invalid
  message: The API server rejects master-config.yaml.
  fix: Correct the inventory variable behind the field that the log names. Files that it refers to must be under /etc/origin/master.
  match: ['Invalid MasterConfig', 'could not load config file ... master-config', 'appears to be a file path located outside of']
  unless: ['etcdClientInfo\.ca:', 'auditConfig\.policy', 'oauthConfig\.identityProvider']
  weak: true

- id: named-certificate-on-internal-name
  message: A named certificate also covers the internal API name, where the cluster trusts only its own CA.
  fix: Give openshift_master_cluster_hostname a name of its own that openshift_master_named_certificates does not cover.
  clues: ['healthz ... (rc:60|exit status 60)', 'curl:\(60\)']
  rules: [named-certificate-internal-name]

- id: certificate-settings-incomplete
  message: A certificate setting lacks one of its files.
  fix: Give certfile, keyfile and cafile, as paths on the control machine.
  match: ['The cafile is not configured in', 'Both certfile and keyfile keys must be supplied', 'openshift_master_ca_certificate must include', 'openshift_hosted_router_certificate has been set', 'you must provide certificate files with', 'keys must be specified when supplying']

- id: local-file-missing
  message: A file that the inventory refers to is not on the control machine.
  fix: Correct the path, and make it absolute; a relative one is taken from the playbook's folder.
  match: ['Could not find or access', 'could not locate file in lookup', 'Unable to find ... in expected paths', 'the file_name ... does not exist']
  weak: true

- id: registry-login-refused
  message: The image registry needs a login that is missing or was refused.
  fix: Set oreg_auth_user and oreg_auth_password; registry.redhat.io takes a service account's token.
  match: ['oreg_auth_user and oreg_auth_password must be provided', 'Please login to the Red Hat Registry', 'unable to retrieve auth token', 'invalid username/password', 'unauthorized:incorrect username']

- id: cloud-provider-misconfigured
  message: The cloud provider's settings are incomplete or were refused.
  fix: Supply the variables that the message names, tag AWS instances with kubernetes.io/cluster/ID, and name hosts as the cloud does; or remove openshift_cloudprovider_kind.
  match: ['Ensure that the openshift_clusterid is set', 'When the vSphere cloud provider is configured', 'for azure provider not defined', 'could not init cloud provider', 'failed to get (external ?ID|instance ID) from cloud provider', 'no ClusterID (was )?found', 'AWS cloud failed to find ClusterID']

- id: upgrade-refused
  message: The cluster is not in the state that this upgrade or migration needs.
  fix: Do what the message asks first. Upgrade one release at a time, masters before nodes, with the target release's playbooks.
  match: ['Upgrade cannot continue', 'Migration (cannot continue|failed\.|of an embedded etcd)', 'This upgrade (playbook must be run against|is only supported for)', 'must be upgraded to ... before node upgrade', 'The cluster must be migrated to etcd v3', 'Changes to bootstrapped SCCs have been detected', 'was not in a green state', 'Verify OpenShift is already installed', 'openshift_upgrade_nodes_label was specified', 'incomplete OpenShift CA redeployment']

- id: setting-refused
  message: The playbooks refuse a setting; their message names it.
  fix: Change it as the message says. originate check finds most of these before a run, all at once.
  weak: true
  match: ['last_checked_host:', 'are mutually exclusive', 'web console port must now match', 'must be 6[34] characters or less', 'openshift_use_dnsmasq must be true', 'NetworkManager hook is considered a critical', 'Firewalld is not supported on Atomic', 'Cannot use CRI-O', 'Invalid OAuth grant method', 'Invalid secret in', 'openshift_master_default_subdomain must be set', 'variable is required', 'When using S3 storage', 'Configuring a value for openshift_hosted_registry_storage', 'is invalid, must be one of', 'you must provide the ansible_service_broker', 'Invalid version specified for', 'Only one Fluentd nodeselector', 'failed (invalid storage kind|no storage host)', 'session_(auth|encryption)_secrets', 'A valid version tag must be specified', 'logs destination is required', 'Invalid (deployment type, one of|openshift_logging_|sink type|etcd configuration for calico)', 'It is forbidden to use openshift_', 'Must provide all or none', 'may only be scaled down manually', 'openshift_logging_[a-z_]+ ... (only supports one of|has an unrecognized option|has not been set|is invalid)', 'openshift_cluster_autoscaler_aws_[a-z_]+ is not set', '_pull_policy must be one of', 'openshift_rolling_restart_mode must be set', 'does not allow for the use of the openshift_docker_options', 'This role requires (that|the following)', 'Pacemaker (based )?HA is', 'cloudfront_baseurl is provided', 'aggregated logging (in multiple|installations found)', 'contain explicit tag, so it will pull latest', 'Ensure correct variables are defined for', 'Contrail doesnt support', 'Only origin deployments are allowed', 'is not a valid version for ... deployment type', 'is not compatible with atomic host', 'Not possible on atomic hosts', 'high availability is not supported for', 'No Hive metastore DB', 'This role is only supported for', 'aci_deployment_yaml_file is not defined', 'Aci deployment file ... does not exist', 'only supports (one of|the following as a list):', 'has not been set and is required for', 'Only positive integers are allowed']
