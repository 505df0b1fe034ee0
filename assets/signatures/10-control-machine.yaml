topic: Ansible and the control machine
signatures:
- id: inventory-not-parsed
  message: Ansible could not read the inventory, and went on with none or only part of it.
  why: One bad line, such as a YAML-style colon where INI needs key=value, makes Ansible abandon the whole file. The later errors only follow from that.
  fix: Run originate check on the inventory; it names each bad line. Write variables as name=value, and check the path given to -i.
  match: ['Expected key=value(, got:.)?', 'Failed to parse ... with ini plugin', 'Unable to parse ... as an inventory source', 'No inventory was parsed', 'Attempted to read ... as ini file', 'provided hosts list is empty', 'Host file not found']
  always: true
  rules: [colon-for-equals, bad-variable-line, bad-host-line, bad-section-header, unclosed-quote, undefined-group, continued-line, byte-order-mark]

- id: ansible-2-7-0-skips-etcd
  message: The etcd phase left no certificates, which is what Ansible 2.7.0 does.
  why: Ansible 2.7.0 carries a false condition from one play into the next, so the etcd tasks are skipped and the phase still reports Complete. The API server cannot start without master.etcd-ca.crt.
  fix: Use Ansible 2.7.1 or later in the 2.7 series, or downgrade to 2.6 (originate pin chooses one). Resuming does not work after this; uninstall, then make a clean install.
  match: ['master\.etcd-ca\.crt ... no such file', 'etcdClientInfo\.ca:Invalid value']
  clues: ['ansible(-playbook)? 2\.7\.0', 'etcd Install:Complete \(0:00:0\d\)', 'seen:missing etcd certificate']
  idle: ['Create etcd server certificates for etcd hosts']
  ruled_out: ['ansible(-playbook)? 2\.([2-689]\.|7\.[1-9])', 'etcd Install:Complete \(0:(00:[1-5]|0[1-9]|[1-5])']
  always: true

- id: ansible-2-8-incompatible
  message: These playbooks do not work with Ansible 2.8 or later.
  why: Ansible 2.8 renamed the results key of modules and changed how plugins load. All 3.9 and 3.10 playbooks are affected, and 3.11 before mid-2019; they then fail to see pods that are running.
  fix: Downgrade to Ansible 2.6 or 2.7.10, or for 3.11 use the tip of release-3.11. originate pin sets up a pair that works.
  match: ['Found internal results key', 'ansible_module_results', 'no filter named lib_utils_oo_', 'Could not find imported module support code for docker', 'module_utils\.docker_common']
  ruled_out: ['ansible(-playbook)? 2\.([2-7]\.|9\.13)', 'come up and become ready']

- id: ansible-version-refused
  message: The playbooks refuse this version of Ansible.
  why: Each release works with a narrow range, and the distribution's package is usually outside it.
  fix: Install the version in the checkout's requirements.txt into a virtual environment, or let originate pin do it.
  match: ['Current Ansible version ... is not supported', 'Unsupported ansible version']

- id: ansible-too-new
  message: This Ansible is too new for the playbooks.
  why: They use syntax that later versions removed, such as tests written as filters and the include action.
  fix: Use the Ansible that the release pins; originate pin installs it, and originate explain RELEASE names it.
  match: ['no filter named (version_compare|changed|failed|succeeded|success|skipped|search|match|issubset)', 'always_run is not a valid attribute', 'static is not a valid attribute', 'include has been removed', 'Unsupported parameters for ... module:warn', 'You cannot use loops on import_', 'You cannot specify tags inline', 'Invalid options for (import|include)_(tasks|role)', 'conflicting action statements', 'cannot import name to_unicode', 'No module named ansible\.compat\.six']

- id: ansible-too-old
  message: This Ansible is too old for the playbooks.
  why: They use actions that it does not know, such as import_playbook and import_role from Ansible 2.4.
  fix: Upgrade to the Ansible that the release pins (originate pin installs it).
  match: ['import_playbook is not a valid attribute', 'loop is not a valid attribute', 'no test named (version|changed|succeeded|failed)', 'is not a legal parameter (in|of|at)', 'No module named (ansible\.)?(parsing|plugins\.(action|callback|lookup))']

- id: module-not-found
  message: Ansible did not find a module that a task uses.
  why: The playbooks' own modules come with roles such as lib_openshift and lib_utils, which an incomplete checkout lacks. The name may also be misspelt, or unknown to this Ansible, as import_role is before 2.4.
  fix: Look at the task that the message names. Run an entry playbook from an unchanged clone of the release's branch, with the Ansible that it pins; originate pin sets up both.
  match: ['couldnt resolve module/action', 'no action detected in task', 'no module/action detected in task', 'was not found in configured module paths']

- id: python-too-new
  message: Ansible runs on a Python that is too new for it or for the playbooks.
  why: These versions need Python 2.7 or 3.5 to 3.8, and some of the playbooks' plugins work only on 2.7. The last line of ansible --version names the one in use.
  fix: Let originate pin build an environment with a suitable Python.
  match: ['No module named (ansible\.module_utils\.six\.moves|distutils|imp[^a-z]|urllib2|urlparse|ConfigParser|StringIO)', 'cannot import name (Mapping|MutableMapping|Sequence) from collections', 'OverflowError ... (too large|convert)', 'has no attribute (iteritems|has_key)', 'name (unicode|basestring) is not defined', 'dict_(keys|values) object (does not support|is not subscriptable|has no element)', 'Missing parentheses in call to print', 'a bytes-like object is required']

- id: jinja2-incompatible
  message: The Jinja2 library does not suit this Ansible.
  why: Jinja2 3.1 removed names that old Ansible imports, and versions before 2.8 lack tests that the playbooks use.
  fix: Install jinja2 2.11 beside Ansible, or let originate pin build the environment.
  match: ['cannot import name (environmentfilter|contextfilter|soft_unicode)', 'no test named (equalto|eq[^a-z]|==)', 'no filter named (selectattr|map[^a-z]|rejectattr)', 'KeyError:u?undefined variable:0', 'Ansible requires Jinja2']

- id: python-library-broken
  message: A Python library on the control machine is missing or does not fit the others.
  why: The playbooks' plugins import pyOpenSSL, cryptography, setuptools and netaddr in Ansible's own Python.
  fix: Run originate doctor to see which, or let originate pin build a separate environment.
  match: ['X509_V_FLAG_CB_ISSUER_CHECK', 'No module named (pkg_resources|OpenSSL|cryptography|netaddr|jinja2|six|ansible[^.])', 'pkg_resources\.(DistributionNotFound|VersionConflict|ContextualVersionConflict)', 'filter requires python-netaddr', 'missing pyOpenSSL', 'object has no attribute (SSL_ST_INIT|get_extension_count)', 'install jmespath']

- id: control-tool-missing
  message: The control machine lacks a tool that metrics or logging needs.
  why: Those roles make passwords and keystores on the machine that runs Ansible.
  fix: Install python-passlib, httpd-tools (htpasswd), java-1.8.0-openjdk-headless (keytool) and patch there. originate doctor checks them.
  match: ['passlib rpm must be installed', 'htpasswd is unavailable', 'keytool is unavailable', 'No module named passlib', 'requires the passlib', 'patch:command not found', 'keytool:command not found', 'Failed to find required executable patch']
  task: ['generate htpasswd file for hawkular', 'Run JKS generation script', 'Check that python-passlib is available']

- id: playbook-not-found
  message: A playbook, role or included file is not where Ansible looked.
  why: The entry playbook is byo/config.yml up to 3.7 and deploy_cluster.yml from 3.9, and the checkout relies on symbolic links, which zip files and Windows lose.
  fix: Clone the release's own branch with git on Linux or macOS, and give the right path; originate pin does both.
  match: ['the playbook: ... could not be found', 'the role ... was not found', 'Unable to retrieve file contents', 'playbooks must be a list of plays', 'A playbook must be a list of plays']

- id: plugins-not-found
  message: Ansible did not load the playbooks' own filters or lookups.
  why: They are found through symbolic links beside each playbook, which a copy or zip file loses. Ansible 2.8 and a checkout that mixes releases lose them too.
  fix: Run an entry playbook from an unchanged git clone of the release's branch, with the Ansible that it pins; originate pin sets up both.
  match: ['no filter named (oo_|translate_idps|certificates_to_synchronize)', 'lookup plugin \((oo_|openshift_)[a-z_]+\) not found']

- id: playbook-damaged
  message: Ansible cannot make sense of a playbook or variable file.
  why: The file was edited, or is for another version of Ansible.
  fix: Look at the line that the message names. git status in the checkout shows what has changed.
  match: ['Syntax Error while loading YAML', 'unexpected parameter type in action', 'is not a valid attribute for a', 'template error while templating string', 'recursive loop detected in template']
  weak: true

- id: playbooks-of-another-release
  message: The playbooks are from another release than the one being installed.
  why: Each release has its own branch. The origin-node and origin-control-plane images exist only from 3.10 on, and the master branch installs none of 3.x.
  fix: Check out the matching branch of openshift-ansible, such as release-3.9 for 3.9; originate pin does.
  match: ['origin-(node|control-plane):v3\.[5-9]', 'ose-(node|control-plane):v3\.[5-9]', 'origin-(node|control-plane):v4\.', 'No package matching origin-(node-|clients-)?4\.', 'No package matching origin-hyperkube-3\.[5-9]', 'openshift_kubeconfig_path', '/usr/bin/openshift-node-config:No such file', 'examples/v3\.\d+ ... (could not|Unable to find|No such file)', 'Could not find or access ... examples/v3\.']

- id: sudo-on-control-machine
  message: A task on the control host tried to use sudo there.
  why: ansible_become under [all:vars], or -b, also applies to the tasks that run on localhost.
  fix: Set ansible_become under [OSEv3:vars] only, and do not pass -b.
  match: ['sudo:a password is required', 'Missing sudo password', 'sudo:command not found', 'sudo:no tty present']
  with: ['ran on localhost', 'local temp directory', 'temp directory locally']
  rules: [become-on-control-host]

- id: control-tmp-emptied
  message: Certificates vanished from /tmp on the control machine.
  why: The playbooks copy them through /tmp/HOST and then delete it, so two runs that have a host name in common remove each other's.
  fix: Let the other run end, then run again.
  match: ['does not exist ... /tmp/ ... /etc/(etcd/generated_certs|origin/generated-configs)/', 'Could not find or access ... /tmp/ ... /etc/(etcd/generated_certs|origin/generated-configs)/']
