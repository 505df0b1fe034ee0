---
# Makes CentOS 7 hosts ready for openshift-ansible. Each step acts only where it is needed, so it is
# safe to run again. A file that it changes is first copied to NAME.originate-saved.
#
#   originate_package_mirror  a copy of the CentOS 7 vault to use in its place
#   originate_steps           {HOST: [STEP, ...]} runs only these steps. Without it every host gets
#                             repositories, packages, network-manager, rename and names. The others
#                             run only when listed: kubeconfig:PATH, wipe:DEVICE and reboot.

- name: Look at the hosts
  hosts: &cluster '~^((new_)?(masters|etcd|nodes)|lb|nfs|glusterfs(_registry)?)$'
  any_errors_fatal: true
  gather_facts: false
  tasks:
  - name: Gather facts
    setup:
      gather_subset: network

  - name: Read the host's state
    shell: |
      hostname -f || uname -n
      [ ! -e /etc/origin/node/node-config.yaml ] && [ ! -e /etc/origin/master/master-config.yaml ] || echo installed
      [ ! -e /run/ostree-booted ] || echo atomic
    register: prepare_state
    changed_when: false
    check_mode: false

  - name: Choose the steps and the host's address
    set_fact:
      prepare_steps: >-
        {{ originate_steps.get(inventory_hostname, []) if originate_steps is defined
           else ['repositories', 'packages', 'network-manager', 'rename', 'names'] }}
      prepare_is_node: "{{ 'nodes' in group_names or 'new_nodes' in group_names }}"
      prepare_is_named: "{{ group_names | intersect(['masters', 'etcd', 'nodes', 'new_masters', 'new_etcd', 'new_nodes']) | length > 0 }}"
      prepare_address: >-
        {%- set own = [] -%}
        {%- for address in [openshift_ip | default(''), ansible_ssh_host | default(''), ansible_host | default(''), inventory_hostname]
            if address in ansible_all_ipv4_addresses -%}{{ own.append(address) or '' }}{%- endfor -%}
        {{ (own + [ansible_default_ipv4.address | default('')])[0] }}

- name: Package repositories
  hosts: *cluster
  any_errors_fatal: true
  gather_facts: false
  tasks:
  - name: Point CentOS 7's closed mirrors at the vault
    shell: |
      for file in /etc/yum.repos.d/*.repo; do
        [ -f "$file" ] || continue
        mended=$(awk '
          function section() {
            if (moved && !own) sub(/\n#+ *baseurl=@vault@/, "\nbaseurl=@vault@", text)
            gsub(/@vault@/, ENVIRON["VAULT"], text); printf "%s", text; text = ""; moved = own = 0
          }
          /^\[/ { section() }
          /^mirrorlist *=.*\/\/mirrorlist\.centos\.org/ { $0 = "#" $0; moved = 1 }
          /^baseurl/ { own = 1 }
          /^baseurl/ || moved && /^#+ *baseurl/ {
            sub(/ *= *https?:\/\/(mirror\.centos\.org\/(centos|\$contentdir)\/(7|\$releasever)|vault\.centos\.org\/7\.9\.2009)\//, "=@vault@/")
          }
          { text = text $0 "\n" }
          END { section() }' "$file") || exit
        [ "$mended" != "$(cat "$file")" ] || continue
        cp -pn "$file" "$file.originate-saved"
        printf '%s\n' "$mended" >"$file" && echo "$file" || exit
      done
    environment:
      VAULT: "{{ (originate_package_mirror | default('https://vault.centos.org/7.9.2009', true)).rstrip('/') }}"
    register: prepare_repositories
    changed_when: prepare_repositories.stdout != ''
    when:
    - "'repositories' in prepare_steps"
    - ansible_distribution == 'CentOS' and ansible_distribution_major_version == '7'

  - name: Forget the old mirrors
    command: yum clean all
    args:
      warn: false
    when: prepare_repositories.changed and 'atomic' not in prepare_state.stdout_lines

- name: Base packages
  hosts: *cluster
  any_errors_fatal: true
  gather_facts: false
  tasks:
  - name: Find the tools that are missing
    shell: |
      PATH=$PATH:/usr/sbin
      for tool in curl:curl ip:iproute openssl:openssl tar:tar {{ 'skopeo:skopeo' if prepare_is_node and ansible_distribution != 'RedHat' else '' }}; do
        command -v "${tool%:*}" >/dev/null || echo "${tool#*:}"
      done
    register: prepare_missing
    changed_when: false
    check_mode: false

  - name: Install them
    package:
      name: "{{ prepare_missing.stdout_lines | join(',') }}"
      state: present
    when: "'packages' in prepare_steps and prepare_missing.stdout != '' and 'atomic' not in prepare_state.stdout_lines"

- name: NetworkManager
  hosts: *cluster
  any_errors_fatal: true
  gather_facts: false
  tasks:
  - when: "'network-manager' in prepare_steps and prepare_is_node"
    block:
    - name: Install NetworkManager
      package:
        name: NetworkManager
        state: present
      when: "'atomic' not in prepare_state.stdout_lines"

    - name: Let it manage the default interface
      shell: |
        grep -Eiqs '^NM_CONTROLLED=.?(no|false)' "$FILE" || exit 0
        # The network scripts would take a copy beside it for another interface.
        cp -pn "$FILE" "/etc/sysconfig/${FILE##*/}.originate-saved"
        sed -i 's/^NM_CONTROLLED=.*/NM_CONTROLLED=yes/' "$FILE" && echo changed || exit
        ! systemctl is-active NetworkManager >/dev/null || nmcli connection reload
      environment:
        FILE: /etc/sysconfig/network-scripts/ifcfg-{{ ansible_default_ipv4.interface | default('') }}
      register: prepare_interface
      changed_when: prepare_interface.stdout != ''

    - name: Start it, now and at boot
      service:
        name: NetworkManager
        state: started
        enabled: true

- name: Host names
  hosts: *cluster
  any_errors_fatal: true
  gather_facts: false
  vars:
    # Kubernetes' rule for a node's name, less what the playbooks and the DNS would trip on.
    usable: '^(?!localhost)(?!.*localdomain$)(?![0-9.]+$)(?=.{1,63}$)[a-z0-9]([a-z0-9.-]*[a-z0-9])?$'
  tasks:
  - name: Choose a name that is usable and unique
    set_fact:
      prepare_name: >-
        {%- set twins = [] -%}
        {%- for other in play_hosts if hostvars[other].prepare_is_named
            and hostvars[other].ansible_nodename | lower == ansible_nodename | lower -%}{{ twins.append(other) or '' }}{%- endfor -%}
        {%- set full = prepare_state.stdout_lines[0] | lower -%}
        {%- set listed = inventory_hostname | lower -%}
        {%- if 'rename' not in prepare_steps or not prepare_is_named or 'installed' in prepare_state.stdout_lines -%}{{ ansible_nodename }}
        {%- elif twins | length == 1 and ansible_nodename | lower | regex_search(usable) -%}
          {{ full if full.startswith(ansible_nodename | lower ~ '.') and full | regex_search(usable) else ansible_nodename | lower }}
        {%- elif '.' in listed and listed | regex_search(usable) and not listed | regex_search('[.](nip|xip|sslip)[.]io$') -%}{{ listed }}
        {%- else -%}node-{{ prepare_address | replace('.', '-') }}.originate.internal
        {%- endif -%}

  - name: Set the host name
    shell: |
      cp -pn /etc/hostname /etc/hostname.originate-saved
      hostnamectl set-hostname "$NAME" || exit
      # cloud-init would undo it at the next boot.
      [ ! -d /etc/cloud/cloud.cfg.d ] || echo 'preserve_hostname: true' >/etc/cloud/cloud.cfg.d/99-originate.cfg
    environment:
      NAME: "{{ prepare_name }}"
    when: prepare_name != ansible_nodename

  - name: Make each name that DNS does not know resolve to its host
    shell: |
      printf '%s\n' "$HOSTS" | while read -r name address; do
        [ -n "$address" ] || continue
        found=$(getent -s 'files dns' ahostsv4 -- "$name" | awk '{ print $1; exit }')
        case $found in '' | 127.*) ;; *) continue ;; esac
        cp -pn /etc/hosts /etc/hosts.originate-saved
        mended=$(awk -v name="$name" '
          $1 ~ /^(127\.|::1$)/ {
            kept = ""; dropped = 0
            for (i = 2; i <= NF; i++) if (tolower($i) == name || index(name, tolower($i) ".") == 1) dropped = 1; else kept = kept " " $i
            if (dropped && kept ~ /^( #|$)/) next
            if (dropped) $0 = $1 kept
          }
          { print }' /etc/hosts) || exit
        printf '%s\n%s %s\n' "$mended" "$address" "$name" >/etc/hosts && echo "$name" || exit
      done
    environment:
      HOSTS: |-
        {% for other in play_hosts %}
        {% if hostvars[other].prepare_is_named and hostvars[other].prepare_name | regex_search(usable) %}
        {{ hostvars[other].prepare_name }} {{ hostvars[other].prepare_address }}
        {% endif %}
        {% if other | regex_search(usable) and (other in groups.get('nfs', []) or other == openshift_master_cluster_hostname | default('')) %}
        {{ other }} {{ hostvars[other].prepare_address }}
        {% endif %}
        {% endfor %}
    register: prepare_names
    changed_when: prepare_names.stdout != ''
    when: "'names' in prepare_steps"

- name: Leftovers, disks and reboots
  hosts: *cluster
  any_errors_fatal: true
  gather_facts: false
  tasks:
  - name: Set an earlier cluster's kubeconfig aside
    shell: '[ ! -e "$FILE" ] || mv -v --backup=numbered "$FILE" "$FILE.originate-saved"'
    environment:
      FILE: "{{ item.partition(':')[2] }}"
    register: prepare_kubeconfig
    changed_when: prepare_kubeconfig.stdout != ''
    with_items: "{{ prepare_steps }}"
    when: item.startswith('kubeconfig:')

  # wipefs itself refuses a disk that is in use.
  - name: Wipe a GlusterFS disk
    command: wipefs --all -- {{ item.partition(':')[2] | quote }}
    register: prepare_wipe
    changed_when: prepare_wipe.stdout != ''
    with_items: "{{ prepare_steps }}"
    when: item.startswith('wipe:')

  - name: Switch SELinux on, and reboot
    shell: |
      [ "$(PATH=$PATH:/usr/sbin getenforce)" = Disabled ] || exit 0
      cp -pn /etc/selinux/config /etc/selinux/config.originate-saved
      sed -i --follow-symlinks 's/^SELINUX=.*/SELINUX=enforcing/' /etc/selinux/config && touch /.autorelabel || exit
      echo rebooting
      nohup sh -c 'sleep 2; reboot' >/dev/null 2>&1 </dev/null &
    register: prepare_reboot
    changed_when: prepare_reboot.stdout != ''
    when: "'reboot' in prepare_steps"

  - name: Wait for the host to relabel its files and come back
    wait_for_connection:
      delay: "{{ originate_reboot_delay | default(30) }}"
      timeout: 1200
    when: prepare_reboot.changed
