topic: Symptoms with several causes
signatures:
- id: control-plane-down
  message: The control plane pods did not come up.
  fix: On the master, read master-logs api api, master-logs etcd etcd and journalctl -u origin-node. Give them to originate diagnose together with this log.
  match: ['Control plane pods didnt (come up|pass health check)', 'oc get pod master-(api|etcd|controllers)-', 'Control plane install failed']
  task: ['control plane pods to (appear|become ready|come up)', 'Report control plane errors']
  wait: true
  candidates: [hostname-is-loopback, etcd-on-another-interface, ansible-2-7-0-skips-etcd, ansible-2-8-incompatible, images-unavailable, master-is-not-a-node, hostnames-differ, cluster-name-unresolved, etcd-unreachable, audit-policy-missing, identity-providers-malformed, htpasswd-filename-wrong, master-config-invalid, node-resolv-conf-missing, docker-not-running, docker-version-wrong, proxy-catches-cluster-traffic, cloud-provider-misconfigured, leftovers-of-earlier-install, port-in-use, out-of-memory, disk-full, hostname-invalid]
  covers: [api-refused, nodes-not-ready, not-logged-in, role-too-weak]

- id: node-csr-not-approved
  message: A node never asked for its certificate, or was not reachable after getting it.
  fix: On that node, read journalctl -u origin-node; on the master, oc get csr.
  match: ['Could not find csr for nodes', 'Cound not find csr for nodes', 'still not ready after approving server certs', 'Timed out accepting certificate signing requests']
  task: ['Approve node certificates', 'Approve (the node|bootstrap nodes)', 'Report approval errors']
  wait: true
  candidates: [firewall-between-hosts, hostnames-differ, cluster-name-unresolved, node-resolv-conf-missing, leftovers-of-earlier-install, proxy-catches-cluster-traffic, hostname-not-its-own, clock-wrong, cloud-provider-misconfigured, docker-not-running]
  covers: [nodes-not-ready]

- id: catalog-cannot-reach-etcd
  message: The service catalog's API server runs, but cannot reach etcd.
  fix: Read oc logs of the apiserver pod in kube-service-catalog, and check that its --etcd-servers names the etcd hosts.
  match: ['\[-\]etcd failed']
  candidates: [wildcard-search-domain, cluster-name-unresolved, firewall-between-hosts, etcd-on-another-interface]

- id: catalog-not-ready
  message: The service catalog did not become ready.
  fix: Read oc get events -n kube-service-catalog. To do without it, set openshift_enable_service_catalog=False.
  match: ['Catalog install failed', 'apiserver\.kube-service-catalog\.svc', 'servicecatalog\.k8s\.io ... not yet ready to handle']
  task: ['wait for api server to be ready', 'Catalog API Server is running', 'openshift_service_catalog:Verify that', 'Verify that the controller-manager is running', 'servicecatalog\.k8s\.io', 'Wait for (API Server|Controller Manager) rollout']
  wait: true
  candidates: [catalog-cannot-reach-etcd, service-name-unresolved, wildcard-search-domain, proxy-catches-cluster-traffic, nodes-not-ready, images-unavailable, master-is-not-a-node, firewall-between-hosts, networks-overlap, load-balancer-not-forwarding]
  covers: [api-refused, not-logged-in, role-too-weak]

- id: broker-not-ready
  message: A service broker did not become ready.
  fix: Read oc get events in its namespace. To do without, set template_service_broker_install=False and ansible_service_broker_install=False.
  match: ['apiserver\.openshift-template-service-broker\.svc']
  task: ['Verify that (TSB|the ASB) is running', 'Verify that the apiserver is running']
  wait: true
  candidates: [nowhere-to-run, broker-image-mismatch, service-name-unresolved, proxy-catches-cluster-traffic, images-unavailable, nodes-not-ready, volume-claim-unbound]
  covers: [not-logged-in, role-too-weak]

- id: console-not-ready
  message: The web console did not become ready.
  fix: Read oc get events -n openshift-web-console, or -n openshift-console.
  match: ['Console install failed', 'webconsole\.openshift-web-console\.svc']
  task: ['Verify that the (web )?console is running', 'Report console errors']
  wait: true
  candidates: [masters-unschedulable, nodes-not-ready, images-unavailable, master-is-not-a-node, service-name-unresolved, proxy-catches-cluster-traffic, nowhere-to-run, out-of-memory]

- id: monitoring-not-ready
  message: The cluster monitoring operator did not start.
  fix: Read oc get events -n openshift-monitoring. To do without it, set openshift_cluster_monitoring_operator_install=False.
  match: ['servicemonitors\.monitoring\.coreos\.com not found']
  task: ['ServiceMonitor CRD', 'Verify that the (Alertmanager|Grafana|Prometheus|Kube State|node-exporter)']
  wait: true
  candidates: [no-network-plugin, nodes-not-ready, nowhere-to-run, images-unavailable, node-resolv-conf-missing, out-of-memory]

- id: pod-not-deployed
  message: The router, the registry or an add-on's pod was not deployed.
  fix: Read oc get pods --all-namespaces and oc get events in the pod's namespace.
  task: ['Poll for OpenShift (pod|router) deployment', 'rolled out correctly', 'Wait for registry pods', 'Ensure OpenShift (pod|router|registry) correctly rolls out', 'Verify that the metrics-server is running', 'Waiting for ... (ES|to finish scaling up)', 'Wait for grafana pod']
  wait: true
  candidates: [nowhere-to-run, images-unavailable, nodes-not-ready, volume-claim-unbound, port-in-use, out-of-memory, nfs-mount-failed]

- id: node-not-registered
  message: A node did not register with the master, or did not receive its configuration.
  fix: Compare oc get nodes with the inventory, and read journalctl -u origin-node on the missing node.
  task: ['Wait for Node Registration', 'Wait for (the )?sync (DS|daemonset)', 'Wait for node to be ready']
  wait: true
  candidates: [hostnames-differ, node-group-invalid, images-unavailable, firewall-between-hosts, cluster-name-unresolved, nodes-not-ready, cloud-provider-misconfigured, hostname-not-its-own, hostname-invalid]

- id: api-still-starting
  message: The API server answers, but has not finished starting.
  why: It says Forbidden, but no right is missing.
  fix: Run the phase again. If it stays so, the API cannot reach itself or etcd; read its log, and check the cluster's name, the load balancer and the proxy settings.
  match: ['is forbidden:not yet ready to handle request']
  unless: ['servicecatalog\.k8s\.io']

- id: certificate-not-trusted
  message: A client does not trust the API's certificate.
  fix: Compare the CA in use with /etc/origin/master/ca.crt.
  match: ['x509:certificate (signed by unknown authority|is valid for)']
  weak: true
  candidates: [stale-kubeconfig, named-certificate-on-internal-name, leftovers-of-earlier-install]

- id: api-not-answering
  message: The API did not answer on the cluster's name.
  fix: On the master, run curl -kv https://NAME:8443/healthz/ready, and read the API server's log.
  match: ['API did not become available', '/healthz/ready ... rc:[1-9]']
  task: ['Verify (Local )?API Server', 'Wait for (master )?APIs? to become available', 'create service account kubeconfig with csr']
  wait: true
  candidates: [cluster-name-unresolved, load-balancer-not-forwarding, proxy-catches-cluster-traffic, named-certificate-on-internal-name, firewall-between-hosts, etcd-unreachable, master-config-invalid, clock-wrong]
  covers: [api-refused, not-logged-in, role-too-weak]

- id: load-balancer-not-forwarding
  message: openshift_master_cluster_hostname points at something that does not forward to the masters.
  fix: Point it at the [lb] host or your own balancer, passing TCP through on the API port. A balancer cannot share a master's host.
  clues: ['backend [a-z-]+ has no server available']
  rules: [port-conflict]

- id: master-service-failed
  message: A master service did not start.
  fix: Read journalctl -u origin-master-api -u origin-master-controllers on the master, and give it to originate diagnose together with this log.
  match: ['Job for (origin|atomic-openshift)-master[a-z-]*\.service failed', 'Unable to (re)?start service (origin|atomic-openshift)-master']
  task: ['Start and enable master']
  wait: true
  candidates: [networks-overlap, etcd-unreachable, master-config-invalid, identity-providers-malformed, port-in-use, cloud-provider-misconfigured, hostname-is-loopback, proxy-catches-cluster-traffic, audit-policy-missing, etcd-on-another-interface, cluster-name-unresolved]
  covers: [service-failed, api-refused]

- id: node-service-failed
  message: The node service did not start.
  fix: Read journalctl -u origin-node on the node, and give it to originate diagnose together with this log.
  match: ['Job for (origin|atomic-openshift)-node\.service failed', 'Unable to (re)?start service (origin|atomic-openshift)-node', 'Node failed to start', 'Node start failed']
  task: ['restart node', 'Start and enable node', 'Check status of node service']
  wait: true
  candidates: [node-resolv-conf-missing, cluster-name-unresolved, firewall-between-hosts, networks-overlap, docker-version-wrong, cloud-provider-misconfigured, networkmanager-not-running, docker-not-running, leftovers-of-earlier-install, port-in-use, proxy-catches-cluster-traffic, playbooks-of-another-release, hostname-invalid, clock-wrong]
  covers: [service-failed, api-refused]

- id: etcd-unreachable
  message: etcd is not running, or does not answer where it is expected.
  fix: Read journalctl -u etcd, or master-logs etcd etcd, and compare the addresses in /etc/etcd/etcd.conf with the host's.
  match: ['dial tcp [0-9.]+:2379:', 'etcd cluster is unavailable or misconfigured', 'Job for etcd(_container)?\.service failed', 'Unable to (re)?start service etcd', 'Etcd member ... is not healthy', 'could not reach etcd']
  task: ['Verify cluster is (healthy|stable)', 'Add new etcd members']
  wait: true
  candidates: [etcd-on-another-interface, hostname-is-loopback, firewall-between-hosts, leftovers-of-earlier-install, images-unavailable, port-in-use, proxy-catches-cluster-traffic, etcd-hosts-mixed]

- id: service-name-unresolved
  message: The master cannot resolve .svc names, so its DNS does not go through dnsmasq.
  fix: Check that /etc/resolv.conf names the host's own address and searches cluster.local; restart NetworkManager and dnsmasq.
  match: ['Could not resolve host:[a-z.-]+\.svc', 'Name or service not known ... \.svc', 'lookup [a-z.-]+\.svc ... no such host']

- id: nodes-not-ready
  message: Nodes are NotReady, usually because the pod network has not started.
  fix: Read oc describe node, and the logs of the pods in openshift-sdn.
  match: ['cni config uninitialized', 'No networks found in /etc/cni/net\.d', 'seen:a node is NotReady', 'nodes are available: ... (NodeNotReady|were not ready)']
  weak: true
  candidates: [no-network-plugin, node-resolv-conf-missing, images-unavailable, networks-overlap, networkmanager-not-running, cluster-name-unresolved]

- id: api-refused
  message: The API server is down, or restarted in the middle of the task.
  fix: Check curl -k https://MASTER:8443/healthz. If it answers now, run the phase again; if not, read master-logs api api. If the control plane keeps restarting with no error of its own, try another build of Docker (docker_version).
  match: ['The connection to the server ... was refused', 'dial tcp [0-9.]+:8443: ... connection refused', 'Unable to connect to the server', 'server is currently unable to handle the request']
  weak: true
  candidates: [etcd-unreachable, out-of-memory, load-balancer-not-forwarding, cluster-name-unresolved, proxy-catches-cluster-traffic, master-config-invalid]

- id: oc-of-another-release
  message: The oc command does not know an option or subcommand that the playbooks use.
  why: It is of another release than they are.
  fix: Run oc version on the master, as root. Remove any other oc from the PATH, and use the playbooks' branch for the installed release.
  match: ['Error:unknown (flag:|shorthand flag)', 'Error:unknown command ... for (oc|oadm|openshift)']
  unless: ['docker --help']

- id: oc-missing
  message: The oc command is not on the host's PATH.
  fix: Check that the master is in [nodes], and that sudo's secure_path has /usr/local/bin on a containerized host.
  match: ['cmd:\[?(/usr/(local/)?bin/)?(oc|oadm) ... Errno 2\] No such file', '/bin/(ba)?sh:(oc|oadm):command not found', 'The oc client binary could not be found']
  weak: true

- id: command-missing
  message: A program that the task runs is not installed, or is not on the PATH.
  fix: Install the program that the message names, on the control machine if the task ran on localhost. Run prerequisites.yml first, and check sudo's secure_path.
  match: ['command not found', 'Failed to find required executable', 'msg:\[Errno 2\] No such file or directory,']
  weak: true

- id: text-not-ascii
  message: Python met a character that its locale cannot handle.
  fix: Set LANG=en_US.UTF-8 for Ansible. Look for curly quotes or accented letters in the inventory and the files it names, and for a translated locale on the host.
  match: ['UnicodeDecodeError', 'UnicodeEncodeError', 'codec cant (de|en)code']
  weak: true

- id: service-failed
  message: A service on the host did not start.
  fix: Read journalctl -u SERVICE there, and give it to originate diagnose together with this log.
  match: ['Job for [a-z0-9_.@-]+ failed', 'Unable to (re)?start service', 'Could not find the requested service']
  weak: true
  candidates: [port-in-use, networkmanager-not-running, disk-full]

- id: host-facts-missing
  message: A task needs another host's openshift facts, which this run never gathered.
  fix: List every master in [nodes] and every group under [OSEv3:children], and mend any host that failed or was unreachable earlier. Run the whole playbook, without --limit or --start-at-task.
  match: ['has no attribute openshift([^_a-z]|The|$)', 'has no attribute (common|master|node)([^_a-z]|The|$)']
  weak: true
  rules: [master-not-in-nodes]

- id: oc-result-missing
  message: A task expected the result of an oc call, and there was none.
  why: The call failed or was skipped, or Ansible 2.8 or later renamed its results key.
  fix: Run the oc command on the master by hand. If it works, check ansible --version. After a half-finished GlusterFS install, set openshift_storage_glusterfs_wipe=True if it holds no data.
  match: ['dict object has no attribute (module_)?results']
  weak: true

- id: variable-undefined
  message: A task needs a variable or fact that is not set.
  why: The variable is missing or misspelt in the inventory, a host dropped out before its facts were gathered, or the playbooks are of another release.
  fix: Run originate check on the inventory, and look for an earlier failure or unreachable host. Delete Ansible's fact cache if the hosts were rebuilt.
  match: ['includes an undefined variable', 'AnsibleUndefinedVariable', 'dict object has no attribute', 'error was: ... is undefined', 'conditional ... is undefined', 'ERROR! ... is undefined', 'include a variable that is undefined', 'One or more undefined variables', 'object has no (attribute|element)', 'msg: ... is undefined', 'Message: ... is undefined']
  weak: true
  rules: [misspelt-variable]

- id: unknown-error-line
  message: This log has an error that matches no known cause.
  fix: If Ansible ran, give originate diagnose its output from the failed task on.
  match: ['level=(error|fatal) msg=', 'level:(error|fatal),', '\[error\] ?-', 'Traceback \(most recent call last\)', 'FAILED! =>', 'Error from server', 'failed:true', 'stdout_lines:\[Failed\]']
  weak: true

- id: run-interrupted
  message: Ansible, or the process that watched it, ended before the run did.
  fix: Check that the control machine was not restarted or short of memory, then continue with originate install DIR --resume.

- id: still-retrying
  message: The log ends while a task is still retrying.
  fix: Wait for it, or give originate diagnose the rest of the log.
  severity: warning

- id: unknown-failure
  message: The run failed, and the failure matches no known cause.
  fix: Start from the task's message. Run originate check and originate preflight, and rerun with -vvv; originate diagnose --report writes a report for an issue tracker.
