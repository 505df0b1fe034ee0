topic: Storage, brokers, bundles, operators and the applier
signatures:
- id: glusterfs-device-in-use
  message: A GlusterFS device is missing or is not blank.
  fix: Check glusterfs_devices, which must be a list of raw devices. If nothing on the device is needed, clear it with wipefs -a, or set openshift_storage_glusterfs_wipe=True.
  match: ['Unable to add device', 'already initialized or contains data', 'Cant (initialize physical volume|open /dev/[a-z0-9]+ exclusively)', 'Device /[a-z0-9/]* (not found|excluded by a filter)', 'signature detected on /dev/', 'has no attribute glusterfs_devices']
  unless: ['Failed to get list of pods']

- id: glusterfs-too-few-nodes
  message: GlusterFS has fewer than three usable nodes, or too little space on them.
  fix: List three hosts in both [glusterfs] and [nodes], each with a blank device.
  match: ['There must be at least three GlusterFS nodes', 'Failed to allocate new volume', 'Error:No space[^l]']

- id: glusterfs-host-unprepared
  message: A GlusterFS host lacks a kernel module, a matching client or an open port.
  fix: Load dm_thin_pool, install a glusterfs-fuse as new as the image's, and open 24007, 2222 and 49152-49251.
  match: ['Required device-mapper target', 'unknown filesystem type glusterfs', 'peer probe:failed', 'New Node doesnt have glusterd running', 'Unable to create node', 'Unable to find a GlusterFS pod on host']
  unless: ['Failed to get list of pods']

- id: heketi-cannot-list-pods
  message: heketi cannot ask the API for the GlusterFS pods.
  fix: Read the heketi pod's log. Check that its service account has the edit role in the namespace, and that pods can reach the API.
  match: ['Failed to get list of pods']

- id: glusterfs-not-ready
  message: The GlusterFS or heketi pods did not become ready.
  fix: Read oc get events and the pods' logs in their namespace. After a failed attempt, clear /var/lib/glusterd and the devices.
  task: ['Wait for (GlusterFS|deploy-heketi|heketi|copy job|gluster)', 'Check for (GlusterFS cluster health|cluster health of glusterfs)', 'Verify heketi service', 'Load heketi topology']
  wait: true
  candidates: [images-unavailable, glusterfs-host-unprepared, glusterfs-device-in-use, nodes-not-ready, nowhere-to-run, firewall-between-hosts]

- id: nfs-mount-failed
  message: An NFS export cannot be served or mounted.
  fix: Check exportfs -v on the NFS host, open port 2049, and set the virt_use_nfs boolean on the nodes.
  match: ['mount\.nfs:', 'Unable to (re)?start service nfs', 'exportfs: ... (failed|syntax error|does not support)']

- id: volume-claim-unbound
  message: A pod waits for a persistent volume that nothing provides.
  fix: Set the component's storage kind, or create a volume for its claim. On 3.7 and 3.9 the Ansible broker needs one too (openshift_hosted_etcd_storage_kind).
  match: ['has unbound (immediate )?PersistentVolumeClaims', 'no persistent volumes available for this claim', 'PersistentVolumeClaim is not bound']

- id: bundle-client-mismatch
  message: The bundle's OpenShift Python client cannot patch this object.
  why: Old versions of the client behind the openshift_v1 modules cannot find the swagger_type of a field named from, as in an ImageStream's tags. The sandbox role is not at fault.
  fix: Pull or rebuild the bundle (APB) image on a newer base and pin that tag in place of latest, or apply the object with k8s_raw or oc.
  match: ['unable to get swagger_type']

- id: bundle-sandbox-role-too-weak
  message: The bundle's sandbox role does not allow what it does, such as creating role bindings.
  fix: Set ansible_service_broker_sandbox_role=admin, or sandbox_role in the broker-config ConfigMap, and roll the broker out again.
  match: ['rolebindings ... is forbidden ... serviceaccount:[a-z0-9:-]*(apb|bundle)-', 'serviceaccount:[a-z0-9:-]*(apb|bundle)- ... cannot (create|get|list|patch|update|delete)', 'rolebindings ... attempt to grant extra privileges']

- id: broker-user-not-allowed
  message: The broker refuses to run a bundle for a user who has fewer rights than its sandbox role.
  fix: Give the user that role in the project, or set auto_escalate in the broker's configuration, which lets every user act with it.
  match: ['User does not have sufficient permissions']

- id: bundle-failed
  message: The service broker started a bundle's pod, and its playbook failed.
  fix: Give oc logs of that pod to originate diagnose. To keep the pod, set ansible_service_broker_keep_namespace_on_error or keep_namespace in the broker's configuration.
  match: ['Pod \[(apb|bundle)-[a-z0-9-]+\] failed with exit code', 'Error occurred during provision', 'Provision or Update action failed']
  candidates: [bundle-sandbox-role-too-weak, bundle-client-mismatch, images-unavailable]

- id: broker-image-mismatch
  message: The broker's image is newer than the cluster, as its latest tag is.
  fix: Pin ansible_service_broker_image, or on 3.7 template_service_broker_version, to the release's own tag.
  match: ['bundles\.automationbroker\.io is forbidden', 'could not find the requested resource \((get|post) bundle']
  clues: ['service-broker:latest ... (CrashLoop|Back-off)']

- id: broker-not-answering
  message: The service catalog or the apb tool cannot fetch a broker's catalog.
  fix: Read the broker pod's log; oc get pods -n openshift-ansible-service-broker shows whether it runs. If it does, check that the route and path in use are the broker's.
  match: ['ErrorFetchingCatalog', 'Error getting broker catalog', 'Broker returned status:50[234]']
  candidates: [volume-claim-unbound, broker-image-mismatch, nowhere-to-run, proxy-catches-cluster-traffic]

- id: operator-quoted-boolean
  message: A quoted 'false' in the custom resource is a string, which the operator's playbook takes as true.
  why: With waitForBroker read as true, every pass waits for the broker, and the operator looks frozen at "injecting owner reference".
  fix: Write the boolean without quotes, or remove waitForBroker. In a playbook, read such values with | bool.
  verbatim: (?:waitForBroker|createBrokerNamespace|wait_for_broker)["']?:\s*["'][Ff]alse["']

- id: operator-stalled
  message: The broker's operator stopped logging while it created an object.
  why: '"injecting owner reference" is only its last routine message, not the fault.'
  fix: Rebuild or pull the operator on a newer ansible-operator image. To start over, remove the custom resource's finalizers.
  match: ['msg=injecting owner reference$']
  severity: warning
  candidates: [operator-quoted-boolean]

- id: service-catalog-absent
  message: The broker needs the service catalog, which is not installed or not ready.
  fix: Set openshift_enable_service_catalog=True, and wait for it before deploying a broker; or switch the brokers off too.
  match: ['Service Catalog must be installed', 'no matches for (kind ClusterServiceBroker|servicecatalog\.k8s\.io)', 'doesnt have a resource type clusterservicebroker']
  overcome: ['playbook task\]: ... Verify broker namespace exists']

- id: applier-url-without-f
  message: openshift-applier passed a template's URL to oc process without -f.
  why: Its filter plugin before v2.0.7 calls urllib in a way that only Python 2 has, so the URL check fails where Ansible runs on Python 3; the versions of Ansible and oc are not at fault. A URL that does not answer 200 has the same effect.
  fix: Pin openshift-applier to v2.0.8 or later in requirements.yml, or run Ansible on Python 2. The last line of ansible --version names its Python; python --version does not.
  match: ['oc process https?:// ... invalid argument', 'invalid argument https?:// ... no objects passed']

- id: applier-template-name-as-file
  message: openshift-applier v2.0.7 mistakes the name of a template in the cluster for a file.
  fix: Pin openshift-applier to v2.0.8 or later in requirements.yml.
  match: ['No such file or directory:u?[a-z0-9-]+//[a-z]']

- id: template-parameter-missing
  message: A template's parameters do not match those given.
  fix: Add the required parameter to params or params_from_vars, or remove the unknown one.
  match: ['is required and must be specified', 'unknown parameter name']

- id: namespace-missing
  message: An object is created in a project that does not exist.
  fix: Create the project first, or correct its name. In the applier's inventory, put the project's entry before its contents and do not filter it out by tag.
  match: ['namespaces [a-z0-9-]+ not found']
  weak: true

- id: api-kind-unknown
  message: The cluster does not know this kind of object, or not in this API version.
  fix: Compare it with oc api-resources. Install its CustomResourceDefinition first, or correct apiVersion; use an oc and playbooks of the cluster's own release.
  match: ['no matches for (kind|[a-z0-9./]*,Kind=)', 'Failed to find exact match for', 'server doesnt have a resource type', 'no kind [a-z]+ is registered for version']
  weak: true

- id: object-invalid
  message: The API rejects an object or template as invalid.
  fix: Correct the field that the message names. Every object in a template needs apiVersion and kind; oc process -f FILE shows what is sent.
  match: ['Object (apiVersion|Kind) is missing', 'error validating data', 'error converting YAML to JSON', 'cannot be handled as a', 'reason:Invalid,', 'Error from server \((Invalid|BadRequest)\)']
  weak: true

- id: object-exists
  message: An object that the task creates is there already.
  fix: If it is left from an earlier attempt, delete it with oc and run again. In the applier, use the action apply.
  match: ['Error from server \(AlreadyExists\)', 'reason:AlreadyExists']
  weak: true

- id: role-too-weak
  message: The user or service account has no role that allows this call.
  fix: Grant the verb and resource that the message names, with oc adm policy. An operator's rules are in its role.yaml; a bundle's come from the broker's sandbox_role, and only in its target project.
  match: ['User system:serviceaccount:[a-z0-9:-]+ cannot', 'User [a-z0-9@._-]+ cannot (get|list|create|update|patch|delete|watch)', 'error:403,', 'ForbiddenError', 'reason:Forbidden']
  weak: true
  unless: ['system:anonymous']

- id: kubernetes-client-missing
  message: Ansible's Python lacks the OpenShift client that the k8s modules use, or has one that does not fit.
  fix: Install the openshift package, with the kubernetes version that it asks for, into the Python named by ansible_python_interpreter.
  match: ['requires the OpenShift Python client', 'Failed to import the required Python library \((openshift|kubernetes)', 'No module named (openshift|kubernetes)([^_]|$)']

- id: not-logged-in
  message: oc is not logged in, or its user may not do this.
  fix: Log in as a cluster administrator. On a master, copy /etc/origin/master/admin.kubeconfig to ~/.kube/config.
  match: ['You must be logged in to the server', 'server has asked for the client to provide credentials', 'Error from server \(Forbidden\)', 'User system:anonymous cannot', 'Missing or incomplete configuration info', 'is forbidden:User']
  weak: true
