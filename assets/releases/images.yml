# The images that an install pulls. Sources: roles/openshift_health_checker (docker_image_availability.py)
# and each role's defaults.
#
# A reference is prefix + name + ":" + tag. Without a prefix the row follows oreg_url; "bare" then drops
# the "origin-" or "ose-" before the name. Without a tag it is openshift_image_tag; {series} is vX.Y.
# "oreg" says how oreg_url moves a row that has a prefix: to its "host", or wholly ("component").
# "stock" is the release's usual prefix, which oreg_url does not move. "short" is "bare" for enterprise only.
# "pin" marks a default of latest that a generated inventory replaces with openshift_image_tag.
# The variable fields name what overrides the whole reference, its repository, its prefix or its tag.
- {names: [pod, deployer, haproxy-router, docker-registry]}
- {names: [control-plane], releases: ">= 3.10", role: master}
- {names: [node], releases: ">= 3.10", variable: osn_image}
- {names: [etcd], releases: "= 3.11", deployment: origin, role: etcd, prefix: quay.io/coreos/, tag: v3.2.32, oreg: host, variable: osm_etcd_image}
- {names: [etcd], releases: "= 3.10", deployment: origin, role: etcd, prefix: quay.io/coreos/, tag: v3.2.22, oreg: host, variable: osm_etcd_image}
- {names: [etcd], releases: "= 3.11", deployment: openshift-enterprise, role: etcd, prefix: registry.redhat.io/rhel7/, tag: 3.2.32, oreg: host, variable: osm_etcd_image}
- {names: [etcd], releases: "= 3.10", deployment: openshift-enterprise, role: etcd, prefix: registry.access.redhat.com/rhel7/, tag: 3.2.22, oreg: host, variable: osm_etcd_image}

# The playbooks append the tag to the first three variables themselves.
- {names: [origin], feature: containerized, deployment: origin, role: master, prefix: &hub docker.io/openshift/, repository_variable: osm_image}
- {names: [node], feature: containerized, deployment: origin, prefix: *hub, repository_variable: osn_image}
- {names: [openvswitch], feature: containerized, deployment: origin, prefix: *hub, repository_variable: osn_ovs_image}
- {names: [ose], feature: containerized, deployment: openshift-enterprise, role: master, prefix: &access registry.access.redhat.com/openshift3/, repository_variable: osm_image}
- {names: [node], feature: containerized, deployment: openshift-enterprise, prefix: *access, repository_variable: osn_image}
- {names: [openvswitch], feature: containerized, deployment: openshift-enterprise, prefix: *access, repository_variable: osn_ovs_image}
- {names: [etcd], feature: containerized, role: etcd, prefix: registry.access.redhat.com/rhel7/, tag: latest, variable: osm_etcd_image}

- {names: [web-console], feature: web-console, releases: ">= 3.10", role: master, variable: openshift_web_console_image}
- {names: [web-console], feature: web-console, releases: "= 3.9", role: master, stock: true, prefix_variable: openshift_web_console_prefix, tag_variable: openshift_web_console_version}
- {names: [console], feature: cluster-console, role: master, variable: openshift_console_image_name}

- {names: [registry-console], feature: registry-console, releases: "= 3.11", deployment: origin, prefix: *access, tag: "{series}", oreg: host, variable: openshift_cockpit_deployer_image}
- {names: [kubernetes], feature: registry-console, releases: "= 3.10", deployment: origin, prefix: docker.io/cockpit/, tag: latest, oreg: host, variable: openshift_cockpit_deployer_image}
- {names: [kubernetes], feature: registry-console, releases: "< 3.10", deployment: origin, prefix: docker.io/cockpit/, tag: latest, prefix_variable: openshift_cockpit_deployer_prefix, tag_variable: openshift_cockpit_deployer_version}
- {names: [registry-console], feature: registry-console, releases: ">= 3.10", deployment: openshift-enterprise, bare: true, variable: openshift_cockpit_deployer_image}
- {names: [registry-console], feature: registry-console, releases: "< 3.10", deployment: openshift-enterprise, prefix: *access, tag: "{series}", prefix_variable: openshift_cockpit_deployer_prefix, tag_variable: openshift_cockpit_deployer_version}

- {names: [service-catalog], feature: service-catalog, releases: ">= 3.10", role: master, variable: openshift_service_catalog_image}
- &catalog {names: [service-catalog], feature: service-catalog, releases: "= 3.9", role: master, stock: true, prefix_variable: openshift_service_catalog_image_prefix, tag_variable: openshift_service_catalog_image_version}
- {<<: *catalog, releases: "= 3.7", deployment: origin, tag: v3.7.2}
- {<<: *catalog, releases: "= 3.6", deployment: origin, tag: latest, pin: true}
- {<<: *catalog, releases: "< 3.9", deployment: openshift-enterprise, tag: "{series}"}

- {names: [template-service-broker], feature: template-broker, releases: ">= 3.10", variable: template_service_broker_image}
- &templates {names: [template-service-broker], feature: template-broker, releases: "= 3.9", stock: true, prefix_variable: template_service_broker_prefix, tag_variable: template_service_broker_version}
- {<<: *templates, names: [origin], releases: "= 3.7", deployment: origin, stock: false, prefix: *hub, tag: latest, pin: true}
- {<<: *templates, names: [ose], releases: "= 3.7", deployment: openshift-enterprise, stock: false, prefix: *access, tag: "{series}"}

- {names: [ansible-service-broker], feature: ansible-broker, releases: ">= 3.10", deployment: origin, prefix: &bundles docker.io/ansibleplaybookbundle/origin-, oreg: component, variable: ansible_service_broker_image}
- {names: [ansible-service-broker], feature: ansible-broker, releases: ">= 3.10", deployment: openshift-enterprise, variable: ansible_service_broker_image}
- &broker {names: [ansible-service-broker], feature: ansible-broker, releases: ">= 3.7, <= 3.9", deployment: origin, prefix: *bundles, tag: "{series}", prefix_variable: ansible_service_broker_image_prefix, tag_variable: ansible_service_broker_image_tag}
- {<<: *broker, releases: "= 3.6", prefix: docker.io/ansibleplaybookbundle/, tag: latest}
- {<<: *broker, releases: "= 3.9", deployment: openshift-enterprise, stock: true, tag: ""}
- {<<: *broker, releases: "< 3.9", deployment: openshift-enterprise, stock: true}
- &broker_etcd {names: [etcd], feature: ansible-broker, releases: "< 3.10", deployment: origin, prefix: quay.io/coreos/, tag: latest, prefix_variable: ansible_service_broker_etcd_image_prefix, tag_variable: ansible_service_broker_etcd_image_tag}
- {<<: *broker_etcd, deployment: openshift-enterprise, prefix: registry.access.redhat.com/rhel7/}

- {names: [metrics-cassandra], feature: metrics, releases: ">= 3.10", short: "= 3.10", variable: openshift_metrics_cassandra_image}
- {names: [metrics-hawkular-metrics], feature: metrics, releases: ">= 3.10", short: "= 3.10", variable: openshift_metrics_hawkular_metrics_image}
- {names: [metrics-heapster], feature: metrics, releases: ">= 3.10", short: "= 3.10", variable: openshift_metrics_heapster_image}
- {names: [metrics-schema-installer], feature: metrics, releases: ">= 3.10", short: "= 3.10", variable: openshift_metrics_schema_installer_image}
- {names: [metrics-server], feature: metrics, releases: ">= 3.11", variable: openshift_metrics_server_image}
- &metrics {names: [metrics-cassandra, metrics-hawkular-metrics, metrics-heapster], feature: metrics, releases: "= 3.9", deployment: origin, stock: true, prefix_variable: openshift_metrics_image_prefix, tag_variable: openshift_metrics_image_version}
- {<<: *metrics, releases: "< 3.9", tag: latest, pin: true}
- {<<: *metrics, deployment: openshift-enterprise, stock: false, prefix: *access}
- {<<: *metrics, releases: "< 3.9", deployment: openshift-enterprise, stock: false, prefix: *access, tag: "{series}"}

- {names: [logging-fluentd], feature: logging, releases: ">= 3.10", short: "= 3.10", variable: openshift_logging_fluentd_image}
- {names: [logging-elasticsearch5], feature: logging, releases: "= 3.11", variable: openshift_logging_elasticsearch_image}
- {names: [logging-kibana5], feature: logging, releases: "= 3.11", variable: openshift_logging_kibana_image}
- {names: [logging-curator5], feature: logging, releases: "= 3.11", variable: openshift_logging_curator_image}
- {names: [logging-elasticsearch], feature: logging, releases: "= 3.10", short: "= 3.10", variable: openshift_logging_elasticsearch_image}
- {names: [logging-kibana], feature: logging, releases: "= 3.10", short: "= 3.10", variable: openshift_logging_kibana_image}
- {names: [logging-curator], feature: logging, releases: "= 3.10", short: "= 3.10", variable: openshift_logging_curator_image}
- {names: [logging-auth-proxy], feature: logging, releases: "= 3.10", short: "= 3.10", variable: openshift_logging_kibana_proxy_image}
- &proxy {names: [oauth-proxy], feature: logging, releases: "= 3.11", deployment: origin, bare: true, tag: v1.1.0, variable: openshift_logging_elasticsearch_proxy_image}
- {<<: *proxy, releases: "= 3.10", tag: v1.0.0}
- {<<: *proxy, releases: ">= 3.10", deployment: openshift-enterprise, tag: ""}
- &logging {names: [logging-elasticsearch, logging-fluentd, logging-kibana, logging-curator, logging-auth-proxy], feature: logging, releases: "= 3.9", deployment: origin, stock: true, prefix_variable: openshift_logging_image_prefix, tag_variable: openshift_logging_image_version}
- {<<: *logging, releases: "< 3.9", tag: latest, pin: true}
- {<<: *logging, deployment: openshift-enterprise, stock: false, prefix: *access}
- {<<: *logging, releases: "< 3.9", deployment: openshift-enterprise, stock: false, prefix: *access, tag: "{series}"}

- &monitoring {names: [cluster-monitoring-operator], feature: monitoring, releases: "= 3.11", deployment: origin, stock: true, tag: "{series}", variable: openshift_cluster_monitoring_operator_image}
- {<<: *monitoring, deployment: openshift-enterprise, stock: false, tag: ""}
- {<<: *monitoring, releases: "= 3.10", deployment: "", stock: false, prefix: quay.io/coreos/, tag: v0.0.6}
# The operator chooses the tags of these itself.
- &operand {names: [prometheus-operator], feature: monitoring, releases: "= 3.11", deployment: origin, any_tag: true, prefix: quay.io/coreos/, repository_variable: openshift_cluster_monitoring_operator_prometheus_operator_repo}
- {<<: *operand, names: [prometheus-config-reloader], repository_variable: openshift_cluster_monitoring_operator_prometheus_reloader_repo}
- {<<: *operand, names: [configmap-reload], repository_variable: openshift_cluster_monitoring_operator_configmap_reloader_repo}
- {<<: *operand, names: [kube-state-metrics], repository_variable: openshift_cluster_monitoring_operator_kube_state_metrics_image}
- {<<: *operand, names: [kube-rbac-proxy], repository_variable: openshift_cluster_monitoring_operator_kube_rbac_proxy_image}
- {<<: *operand, names: [prometheus], prefix: *hub, repository_variable: openshift_cluster_monitoring_operator_prometheus_repo}
- {<<: *operand, names: [prometheus-alertmanager], prefix: *hub, repository_variable: openshift_cluster_monitoring_operator_alertmanager_repo}
- {<<: *operand, names: [prometheus-node-exporter], prefix: *hub, repository_variable: openshift_cluster_monitoring_operator_node_exporter_repo}
- {<<: *operand, names: [oauth-proxy], prefix: *hub, repository_variable: openshift_cluster_monitoring_operator_proxy_image}
- {<<: *operand, names: [grafana], prefix: docker.io/grafana/, repository_variable: openshift_cluster_monitoring_operator_grafana_image}
- {names: [prometheus-operator, prometheus-config-reloader, configmap-reloader, kube-state-metrics, kube-rbac-proxy], feature: monitoring, releases: "= 3.11", deployment: openshift-enterprise, any_tag: true}
- {names: [prometheus, prometheus-alertmanager, prometheus-node-exporter, oauth-proxy, grafana], feature: monitoring, releases: "= 3.11", deployment: openshift-enterprise, any_tag: true, bare: true}
