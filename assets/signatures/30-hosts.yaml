topic: Reaching the hosts, and their state
signatures:
- id: ssh-login-refused
  message: The host refused the SSH key or password.
  why: Ansible logs in to every host in the inventory, even the one that it runs on.
  fix: Run ssh-copy-id for ansible_user on that host, which adds the key to authorized_keys, or correct ansible_user and the key file.
  match: ['Permission denied \((publickey|gssapi|password|keyboard)', 'Invalid/incorrect (username/)?password', 'Authentication failed\.', 'Too many authentication failures', 'UNPROTECTED PRIVATE KEY FILE', 'you must install the sshpass', 'Please login as the user']

- id: ssh-host-key-rejected
  message: The host's SSH key is unknown or has changed.
  fix: Log in once by hand and check the key. For a rebuilt host, first run ssh-keygen -R HOST.
  match: ['Host key verification failed', 'REMOTE HOST IDENTIFICATION HAS CHANGED', 'Host Key checking is enabled']

- id: ssh-name-unknown
  message: A host name in the inventory does not resolve on the control machine.
  fix: Correct its spelling, add it to DNS, or give the host an ansible_host address.
  match: ['Could not resolve hostname']

- id: ssh-control-path-too-long
  message: The path of ssh's control socket is too long.
  fix: Set control_path = %(directory)s/%%C under [ssh_connection] in ansible.cfg.
  match: ['too long for Unix domain socket', 'ControlPath too long']

- id: sudo-refused
  message: sudo on the host wants a password or a terminal, or does not allow this user.
  fix: Give ansible_user a NOPASSWD rule in /etc/sudoers.d and remove requiretty, or log in as root.
  match: ['sudo:a password is required', 'Missing sudo password', 'Incorrect sudo password', 'you must have a tty to run sudo', 'sudo:no tty present', 'is not in the sudoers file', 'waiting for privilege escalation prompt']
  weak: true

- id: not-root
  message: The task ran without root's rights.
  fix: Set ansible_become=True under [OSEv3:vars], or log in as root.
  match: ['You need to be root to perform', 'has to be run under the root user', 'Interactive authentication required', 'Could not create fact file', 'Errno 13\] Permission denied', 'Destination /(etc|usr|var) ... not writable']
  unless: ['Unable to create local directories', 'Failed to fetch the file']

- id: host-unreachable
  message: The host did not answer over SSH.
  why: It is off, has another address or port, is behind a firewall, or lost its network while the run changed it.
  fix: Try ssh to it from the control machine; originate preflight tests every host at once.
  match: ['Failed to connect to the host via ssh', 'SSH Error:', 'unreachable:true', 'ssh:connect to host', 'SSH encountered an unknown error']
  weak: true

- id: host-python-wrong
  message: The host lacks the Python that the playbooks need.
  why: They need Python 2 on CentOS and RHEL 7, and Python 3 on Fedora.
  fix: On Fedora set ansible_python_interpreter=/usr/bin/python3. Elsewhere use CentOS or RHEL 7 with /usr/bin/python.
  match: ['openshift-ansible requires Python [23] for', '/usr/bin/python[23]?:(No such file|not found|command not found)', 'failed to execute correctly, you probably need to set the interpreter', 'Python 2 (yum module|bindings for rpm) (is|are) needed', 'python2 (yum module|bindings for rpm) (is|are) needed']

- id: temporary-folder-unusable
  message: Ansible cannot write its temporary files, on the host or on the control machine.
  fix: Check that /tmp has mode 1777 and free space on both, and that the user owns ~/.ansible. Remove files in /tmp that another user's run left.
  match: ['failed to fetch the file', 'Failed to create temporary directory', 'Authentication or permission failure', 'Failed to set permissions on the temporary files', 'Unable to create local directories']

- id: host-library-missing
  message: A Python module or tool that the playbooks use is missing on the host.
  fix: Run prerequisites.yml first, or install yum-utils, PyYAML, python-ipaddress, dbus-python, libselinux-python and python-docker-py there.
  match: ['No module named (yaml|ipaddress|dbus|docker|yum|rpm|ruamel)', 'requires dbus python bindings', 'libselinux-python\) arent installed', 'requires lib(selinux|semanage)-python', 'Failed to import docker', 'aos_version module could not import', 'repoquery ... No such file or directory', 'in _repoquery_cmd', 'ansible_module_repoquery\.py']

- id: saved-facts-unusable
  message: openshift_facts cannot use the facts that it was given or had saved.
  fix: Delete /etc/ansible/facts.d/openshift.fact on the host and Ansible's fact cache, and use the tip of the release's branch. If it recurs, originate check finds values of the wrong type.
  match: ['unicode object does not support item assignment', 'str object does not support item assignment']
  with: ['openshift_facts']

- id: facts-not-gathered
  message: openshift_facts could not read the host's basic facts.
  why: One of Ansible's fact collectors failed there, and the module expects every fact. The line about ansible_os_family is noise.
  fix: Check that the host is CentOS or RHEL 7 with an unchanged /etc/os-release and /etc/redhat-release, and use the Ansible that the release pins.
  match: ['KeyError:u?ansible_(pkg_mgr|product_name|distribution|default_ipv4|nodename)']

- id: no-default-route
  message: The host has no IPv4 default route, from which the playbooks take its address.
  fix: Add a default route on the interface that the cluster should use.
  match: ['KeyError:u?address', 'ansible_default_ipv4 ... has no attribute (address|interface|mtu)']

- id: host-too-small
  message: The host has less memory or free disk than the health checks demand.
  why: They ask for 16 GiB and 40 GB in /var on a master, and 8 GiB and 15 GB on a node.
  fix: Enlarge it. For a lab, lower openshift_check_min_host_memory_gb and openshift_check_min_host_disk_gb, or list memory_availability and disk_availability in openshift_disable_check.
  match: ['Available memory ... below recommended', 'Available disk space ... below minimum']

- id: disk-full
  message: A disk on the host is full.
  fix: Free or add space, above all under /var, which holds the images.
  match: ['No space left on device', 'seen:a disk is full', 'Insufficient space in download directory', 'needs \d+[kmg]b on the /', 'disk space required for etcd backup']
  clues: ['had disk pressure', 'NodeUnderDiskPressure']

- id: out-of-memory
  message: The host has too little memory or CPU for what has to run on it.
  fix: Enlarge it, or switch off monitoring, metrics, logging and the service catalog.
  match: ['Cannot allocate memory', 'Out of memory:Kill', 'nodes are available: ... Insufficient (memory|cpu)', 'A worker was found in a dead state']
  clues: ['reason:OOMKilled']

- id: networkmanager-not-running
  message: NetworkManager is not running on the node.
  why: The playbooks set up dnsmasq through one of its hooks.
  fix: Install, enable and start NetworkManager on every node; originate prepare does.
  match: ['NetworkManager must be installed and enabled prior', 'Could not find the requested service NetworkManager']
  clues: ['seen:NetworkManager is not active']

- id: node-resolv-conf-missing
  message: NetworkManager's hook has not written the node's DNS settings.
  fix: Let NetworkManager manage the default interface (NM_CONTROLLED and PEERDNS not no) with a DNS server, and restart it.
  match: ['/etc/origin/node/resolv\.conf:? (no such file|names no server)', 'node-dnsmasq\.conf ... No such file', 'origin-upstream-dns\.conf ... No such file']

- id: hostname-is-loopback
  message: The host's own name resolves to a loopback address.
  why: etcd listens on the real address, while the API server and the node use the name.
  fix: Remove the name from the 127.x line in /etc/hosts, so that it resolves to the real interface, and install again.
  match: ['seen:the host name resolves to loopback', 'dial tcp 127\.0\.1\.1:']
  clues: ['dial tcp (127\.0\.0\.1|\[::1\]):(2379|8443)', 'master-(api|etcd|controllers)-localhost']

- id: etcd-on-another-interface
  message: etcd listens on the default route's address, and the API server dials a different address.
  why: On a host with two interfaces, as in Vagrant, the name resolves to one and the playbooks choose the other. The 3.11 playbooks ignore openshift_ip.
  fix: Set etcd_ip on the etcd host to the address that its name resolves to, or put the default route on that interface.
  match: ['seen:etcd listens on another address']
  differ: ['dial tcp (\d+\.\d+\.\d+\.\d+):2379', 'client requests on (\d+\.\d+\.\d+\.\d+):2379']

- id: hostname-invalid
  message: A host's name cannot be used for a node or a certificate.
  fix: Give it a name of at most 63 lower-case letters, digits, dashes and dots with hostnamectl, change DNS and the inventory to match, and install again.
  match: ['ASN1_mbstring_ncopy:string too long', 'Node [a-z0-9._-]+ is invalid:metadata\.(name|labels)']

- id: hostname-not-its-own
  message: A host's name does not resolve to one of its own addresses.
  fix: Give each host a unique name with hostnamectl, and a DNS record that points at it; originate prepare can.
  match: ['doesnt resolve to an IP address owned by this host', 'does not resolve to an IP address owned by this host', 'Please set the openshift_ip variable', 'hostname:(Name or service not known|Unknown host)', 'nodeName mismatch']
  clues: ['seen:the host name [a-z0-9.-]+ does not resolve']

- id: hostnames-differ
  message: The node has another name than the playbooks wait for, or shares its name with another host.
  fix: Give each host a unique full name with hostnamectl, so that hostname and hostname -f agree, and install again.
  clues: ['csr for nodes:localhost', 'system:node:localhost']

- id: cluster-name-unresolved
  message: A master's or the load balancer's name does not resolve on the hosts.
  fix: Add it to real DNS. Pods and dnsmasq do not read /etc/hosts.
  clues: ['seen:the API name does not resolve', 'dial tcp:lookup ... no such host', 'healthz ... (rc:6[^0-9]|exit status 6\))']

- id: wildcard-search-domain
  message: A wildcard DNS zone is among the hosts' search domains, so pods resolve other names to it.
  fix: Take that search domain out of resolv.conf, or move the wildcard to a subdomain of its own.
  clues: ['seen:a search domain has a wildcard record']
  rules: [host-under-wildcard]

- id: firewall-between-hosts
  message: A firewall or security group blocks traffic between the hosts.
  fix: Open 8443, 10250, 2379 and 2380 over TCP, 4789 over UDP and 8053 over both, then run the phase again.
  clues: ['seen:this node cannot connect to the API', 'dial tcp [0-9.]+:(8443|10250|2379|2380): ... (no route to host|i/o timeout)']

- id: proxy-catches-cluster-traffic
  message: Calls within the cluster go to the proxy.
  fix: List the hosts and .svc in openshift_no_proxy, and in no_proxy in /etc/environment. Write a domain with a leading dot; *.domain is not understood.
  match: ['Establish HTTP proxy tunnel to [a-z0-9.-]+:8443', 'Tunnel connection failed ... \.svc']
  clues: ['from proxy after CONNECT', 'Tunnel connection failed', 'proxyconnect tcp', 'Unable to connect to the server:(Forbidden|Service Unavailable|Bad Gateway|Proxy Auth)']
  rules: [no-proxy-syntax, proxy-catches-cluster]

- id: selinux-disabled
  message: SELinux is disabled or not enforcing on the host.
  fix: Set SELINUX=enforcing and SELINUXTYPE=targeted in /etc/selinux/config, touch /.autorelabel, and reboot.
  match: ['SELinux is disabled', 'requires SELinux is enforcing', 'requires that SELinux is enabled']

- id: selinux-policy-outdated
  message: The host's SELinux policy lacks something that the playbooks set.
  fix: Update selinux-policy and container-selinux with yum, and reboot.
  match: ['SELinux boolean [a-z_]+ does not exist', 'Failed to (get list of boolean names|manage policy for boolean)']

- id: kernel-too-old
  message: The host's kernel is older than the playbooks accept.
  fix: Run yum update, and reboot.
  match: ['kernel version does not meet the required minimum', 'only supported beginning with kernel version']

- id: docker-version-wrong
  message: The installed Docker is not the one that this release needs.
  why: 3.6 and 3.7 want 1.12 and later releases 1.13, from the distribution. docker-ce conflicts with both.
  fix: Remove docker-ce or the other version and let the playbooks install theirs, or set docker_version. If only the health check objects to a newer Docker on offer, add package_version to openshift_disable_check.
  match: ['is installed, but (>=|version) ... (is required|was requested)', 'requested, but >=', 'requires (access to )?Docker 1\.\d+ or later', 'docker-ce ... conflicts with', 'conflicts with ... docker-ce', 'Cannot upgrade Docker', 'higher than requested docker-', 'cgroup driver ... is different from docker', 'Error:docker[a-z0-9.-]* conflicts with', 'docker-engine ... conflicts', 'must be upgraded to Docker']

- id: docker-storage-setup-failed
  message: docker-storage-setup cannot use the disk or volume group that it was given.
  fix: In /etc/sysconfig/docker-storage-setup, set DEVS to a whole blank disk or VG to a volume group with free space; or set only STORAGE_DRIVER=overlay2. The playbooks' variable is container_runtime_docker_storage_setup_device.
  match: ['is not a valid block device', 'No volume group has been specified', 'not enough free space in volume group', 'Failed to start Docker Storage Setup', 'Job for docker-storage-setup', 'is already partitioned and cannot be added', 'Found [a-z0-9_]+ signature on device']

- id: docker-storage-unsuitable
  message: Docker's storage is of an unsupported kind, or nearly full.
  fix: Use overlay2 on XFS made with ftype=1, or a thin pool, in /etc/sysconfig/docker-storage-setup. For a lab, add docker_storage to openshift_disable_check.
  match: ['Use of loopback devices with the Docker', 'unsupported Docker storage driver', 'only supported with xfs as the backing', 'usage percentage ... is higher than threshold', 'error initializing graphdriver', 'without d_type support', 'Docker reports it is using a storage pool', 'SELinux is not supported with the overlay', 'Error starting daemon: ... (devicemapper|devmapper)', 'Storage is already configured with']

- id: unit-dependency-missing
  message: A service cannot start, because its unit or one that it requires is not installed.
  fix: Run systemctl list-dependencies for it on the host, and install what is missing. For Docker that is usually iptables-services.
  match: ['Failed to (re)?start [a-z_-]+\.service:Unit ([a-z_.-]+ )?(not found|failed to load)']

- id: docker-not-running
  message: Docker is not running, or does not start.
  why: From 3.9 on only prerequisites.yml installs it. If it is installed, its storage or its options are usually at fault.
  fix: Run prerequisites.yml first. Otherwise read journalctl -u docker, and look for an option that is in both /etc/docker/daemon.json and /etc/sysconfig/docker. On an old kernel overlay storage does not start with SELinux; update it, or set openshift_docker_selinux_enabled=False.
  match: ['Cannot connect to the Docker daemon', 'Failed to query Docker API', 'Job for docker\.service failed', 'Unable to (re)?start service docker', 'Could not find the requested service docker', 'specified both as a flag and in the configuration file', 'docker:command not found', 'cmd:docker ... Errno 2\] No such file']
  clues: ['seen:no container runtime is active']

- id: port-in-use
  message: Another program holds a port that the cluster needs.
  fix: Find it with ss -tulpn and stop it. Nodes need 53, masters 8443 and 2379, and the router 80 and 443.
  match: ['address already in use', 'cannot bind socket', 'nodes are available: ... (PodFitsHostPorts|didnt have free ports)']

- id: firewall-service-failed
  message: The host's firewall service could not be set up.
  fix: Use only one of iptables and firewalld (os_firewall_use_firewalld), unmask it, and reboot if the kernel was updated.
  match: ['Unable to (re)?start service (iptables|firewalld)', 'Could not find the requested service (iptables|firewalld)', 'FirewallD is not running', 'holding the xtables lock']

- id: time-sync-failed
  message: The playbooks could not switch on time synchronisation.
  fix: Install chrony, remove ntp, and try timedatectl set-ntp true. If the clock is kept another way, set openshift_clock_enabled=False.
  match: ['Failed to set ntp', 'Unable to (re)?start service (chronyd|ntpd)']

- id: clock-wrong
  message: A certificate has expired or is not valid yet.
  fix: Set the hosts' clocks with chrony. If the cluster is old, run redeploy-certificates.yml.
  match: ['certificate has expired or is not yet valid', 'Cluster certificates found to be expired']
  clues: ['clock difference against peer']

- id: stale-kubeconfig
  message: The master's ~/.kube/config is left from an earlier install, with that cluster's CA.
  fix: Copy /etc/origin/master/admin.kubeconfig over ~/.kube/config, and run again.
  clues: ['seen:/root/\.kube/config trusts another CA', 'namespaces/myproject/']

- id: uninstall-blocked-by-mounts
  message: A folder cannot be removed, because a container still has something mounted in it.
  fix: Stop Docker on the host, or reboot it, and uninstall again.
  match: ['rmtree failed: ... Device or resource busy']

- id: leftovers-of-earlier-install
  message: Certificates or state of an earlier install are still on the host.
  fix: Uninstall, remove /etc/origin, /etc/etcd, /var/lib/etcd and /etc/ansible/facts.d/openshift.fact, and install again.
  match: ['cluster ID mismatch', 'has already been bootstrapped', 'TXT_DB error number 2', 'There is an issue with the existing ca\.crt', 'private key does not match public key', 'CA certificate ... doesnt exist on CA host', 'Missing certificate directories required for etcd', 'Required files are missing from', 'field is immutable']
