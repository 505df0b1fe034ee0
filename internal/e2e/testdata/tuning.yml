# What originate's caches and threads could get wrong. Each play asserts what plain Ansible does.
- name: Hosts work at the same time
  hosts: OSEv3
  gather_facts: false
  tasks:
  - name: Each waits in a module for the other
    shell: echo >>/run/cluster/met; timeout 60 sh -c 'until test $(wc -l </run/cluster/met) = 2; do sleep 0.1; done'
  - name: Each waits in retries for the other
    shell: echo {{ inventory_hostname }} >>/run/cluster/met; test $(sort -u /run/cluster/met | wc -l) = 3
    register: met
    until: met.rc == 0
    retries: 20
    delay: 1

- name: Facts are never stale
  hosts: OSEv3
  gather_facts: false
  tasks:
  - file: {path: /etc/ansible/facts.d, state: directory}
  - copy: {dest: /etc/ansible/facts.d/lab.fact, content: '{"value": 1, "host": "{{ inventory_hostname }}"}'}
  - setup: {filter: ansible_local, gather_subset: '!all'}
  - assert: {that: ["ansible_local.lab.value | string == '1'", ansible_local.lab.host == inventory_hostname]}
  - copy: {dest: /etc/ansible/facts.d/lab.fact, content: '{"value": true}'}
  - setup: {filter: ansible_local, gather_subset: '!all'}
  - assert: {that: "hostvars[item].ansible_local.lab.value | string == 'True'"}
    with_items: "{{ groups.OSEv3 }}"
  - meta: clear_facts
  - assert: {that: ansible_local is not defined}
  - assert: {that: "kind == ('master' if inventory_hostname in groups.masters else 'other')"}

- name: Templates are worked out afresh
  hosts: masters
  gather_facts: false
  vars:
    letters: [a]
    dice: "{{ 1000000000000 | random }}"
  tasks:
  - set_fact: {first: "{{ dice }}"}
  - set_fact: {second: "{{ dice }}"}
  - assert: {that: first != second}
  - name: A template changes its own copy only
    set_fact: {longer: "{% set copy = letters %}{{ copy.append('b') or '' }}{{ copy | length }}"}
  - assert: {that: [longer | int == 2, "letters == ['a']"]}
  - name: A role that is loaded late brings a filter
    include_role: {name: "{{ 'late' }}"}

- name: Threads and forks take turns
  hosts: OSEv3
  gather_facts: false
  handlers:
  - name: note
    shell: echo handled >>notes
  tasks:
  - shell: rm -f notes
  - shell: echo {{ inventory_hostname }} >>notes
    delegate_to: "{{ item }}"
    with_items: "{{ groups.OSEv3 }}"
    notify: note
  - pause: {seconds: 1}
  - meta: flush_handlers
  - shell: sort notes
    register: notes
  - assert: {that: "notes.stdout_lines == groups.OSEv3 | sort + ['handled']"}
  - name: Large enough to be streamed
    copy: {dest: /tmp/large, content: "{{ 'x' * 500000 }}"}
  - fetch: {src: /tmp/large, dest: fetched}
  - assert: {that: "lookup('file', playbook_dir ~ '/fetched/' ~ inventory_hostname ~ '/tmp/large') | length == 500000"}
  - command: id -un
    become: true
    become_user: etcd
    register: other_user
  - command: id -un
    async: 30
    poll: 1
    register: later
  - assert: {that: [other_user.stdout == 'etcd', later.stdout == 'root']}
  - block:
    - debug: {msg: "{{ never_set }}"}
    rescue:
    - command: test {{ item }} = a
      with_items: [a, b, c]
      when: item != 'c'
      register: each
      ignore_errors: true
  - assert: {that: [each.results.0.rc == 0, each.results.1.rc == 1, each.results.2.skipped]}
  - command: echo not for the log
    no_log: true
  - name: One host is still in a thread when the other needs a fork
    block:
    - fail: {}
      when: inventory_hostname in groups.masters
    rescue:
    - block:
      - command: sleep 1
  - block:
    - block:
      - wait_for_connection: {timeout: 30}
  - name: Everything held
    debug:
  - meta: refresh_inventory

- name: The end, since there is no cluster to verify
  hosts: localhost
  gather_facts: false
  tasks:
  - fail: {msg: That was all}
