# The phases of each playbook, in the order they run.
#
# key         unique among a release's phases; also the checkpoint, without "installer_phase_"
# checkpoint  the checkpoint, where it differs from the key
# starts_at   its first play, by name or by file, for where there is no checkpoint: all of 3.6,
#             and most of the prerequisites
# typical     seconds on real hosts. Where marked, the median of nine INSTALLER STATUS blocks of
#             3.11 installs published on GitHub (fewer for the optional parts); the rest are guesses.
# group       runs only if one of these groups has a host
# switch      runs only if the first of these variables that is set is true, or else by default
# leaves      files that the phase must leave on each host of a group, unless a variable moves them

prerequisites:
  - {key: host_setup, checkpoint: initialize, title: Initialization (prerequisites), typical: 90}
  - {key: firewall, title: Firewall, starts_at: Configure os_firewall, typical: 35}
  - {key: storage, title: Container Storage, starts_at: container-runtime/private/setup_storage.yml, typical: 10}
  - {key: runtime, title: Container Runtime, starts_at: container-runtime/private/config.yml, typical: 70}

deploy:
  - {key: initialize, title: Initialization, typical: 23} # median
  - {key: health, title: Health Check, typical: 16, starts_at: Verify Requirements} # median
  - {key: node_bootstrap, title: Node Bootstrap Preparation, typical: 564, releases: ">= 3.10"} # median
  - key: etcd
    title: etcd Install
    typical: 55 # median
    starts_at: openshift-etcd/config.yml
    group: [etcd]
    leaves:
      - group: etcd
        files: [/etc/etcd/ca.crt, /etc/etcd/server.crt]
        unless: [etcd_conf_dir, etcd_cert_config_dir, openshift_use_etcd_system_container, openshift_use_system_containers]
      - group: masters
        files: [/etc/origin/master/master.etcd-ca.crt, /etc/origin/master/master.etcd-client.crt]
        unless: [openshift_config_base]
        releases: ">= 3.9"
  - {key: nfs, title: NFS Install, typical: 10, group: [nfs], starts_at: openshift-nfs/config.yml}
  - {key: loadbalancer, title: Load Balancer Install, typical: 17, group: [lb], starts_at: openshift-loadbalancer/config.yml}
  - key: master
    title: Master Install
    typical: 317 # median
    starts_at: openshift-master/config.yml
    leaves:
      - group: masters
        files: [/etc/origin/master/master-config.yaml, /etc/origin/master/admin.kubeconfig]
        unless: [openshift_config_base]
  - {key: master_additional, title: Master Additional Install, typical: 40, starts_at: openshift-cluster/additional_config.yml} # median
  - key: node
    title: Node Install
    typical: 300
    releases: "< 3.10"
    starts_at: openshift-node/config.yml
    leaves:
      - {group: nodes, files: [/etc/origin/node/node-config.yaml], unless: [openshift_config_base, openshift_node_bootstrap]}
  - {key: node_join, title: Node Join, typical: 32, releases: ">= 3.10"} # median
  - {key: glusterfs, title: GlusterFS Install, typical: 267, group: [glusterfs, glusterfs_registry]} # median
  - {key: hosted, title: Hosted Install, typical: 53, starts_at: openshift-cluster/openshift_hosted.yml} # median
  - {key: cluster_monitoring_operator, title: Cluster Monitoring Operator, typical: 75, switch: [openshift_monitoring_deploy], releases: "= 3.10"}
  - {key: cluster_monitoring_operator, title: Cluster Monitoring Operator, typical: 75, switch: [openshift_cluster_monitoring_operator_install], default: true, releases: ">= 3.11"} # median
  - {key: openshift_metering, title: Openshift Metering, typical: 60, switch: [openshift_metering_install], releases: ">= 3.11"}
  - {key: web_console, title: Web Console Install, typical: 40, switch: [openshift_web_console_install], default: true, releases: ">= 3.9"} # median
  - {key: console, title: Console Install, typical: 26, switch: [openshift_console_install], default: true, releases: ">= 3.11"} # median
  - {key: metrics, title: Metrics Install, typical: 128, switch: [openshift_metrics_install_metrics], releases: ">= 3.7"} # median
  - {key: metrics_server, title: metrics-server Install, typical: 47, switch: [openshift_metrics_server_install, openshift_metrics_install_metrics], releases: ">= 3.11"} # median
  - {key: logging, title: Logging Install, typical: 164, switch: [openshift_logging_install_logging], releases: ">= 3.7"} # median
  - {key: prometheus, title: Prometheus Install, typical: 60, switch: [openshift_hosted_prometheus_deploy], releases: ">= 3.7, < 3.11"}
  - {key: monitor_availability, title: Monitor Availability, typical: 20, switch: [openshift_monitor_availability_install], releases: ">= 3.10"}
  - {key: servicecatalog, title: Service Catalog Install, typical: 193, switch: [openshift_enable_service_catalog], starts_at: openshift-cluster/service_catalog.yml, releases: "< 3.7"}
  - {key: servicecatalog, title: Service Catalog Install, typical: 193, switch: [openshift_enable_service_catalog], default: true, releases: ">= 3.7"} # median
  - {key: olm, title: OLM Install, typical: 40, switch: [openshift_enable_olm], releases: ">= 3.11"}
  - {key: management, title: Management Install, typical: 300, switch: [openshift_management_install_management], releases: ">= 3.7"}
  - {key: descheduler, title: Descheduler Install, typical: 20, switch: [openshift_descheduler_install], releases: ">= 3.10"}
  - {key: node_problem_detector, title: Node Problem Detector Install, typical: 20, switch: [openshift_node_problem_detector_install], releases: ">= 3.10"}
  - {key: autoheal, title: Auto-heal Install, typical: 20, switch: [openshift_autoheal_deploy], releases: ">= 3.10"}
  - {key: cluster_autoscaler, title: Cluster Auto Scaler Install, typical: 20, switch: [openshift_cluster_autoscaler_install], releases: ">= 3.11"}

# Adding hosts runs the prerequisites first, then these phases of deploy, in this order.
scale:
  - {key: node_bootstrap}
  - {key: master, group: [new_masters]}
  - {key: loadbalancer, group: [new_masters]}
  - {key: node}
  - {key: node_join}
