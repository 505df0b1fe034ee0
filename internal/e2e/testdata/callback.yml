# What the callback plugin must report alike on every pinned Ansible. Checkpoints are as in 3.7: a string, from each host.
- name: Health Check Checkpoint Start
  hosts: OSEv3
  gather_facts: false
  tasks:
  - set_stats: {data: {installer_phase_health: In Progress}, aggregate: false}
  - name: Third time lucky
    raw: echo >>tries; test $(wc -l <tries) -ge 3
    register: tries
    until: tries.rc == 0
    retries: 7
    delay: 0
  - name: Hidden
    raw: echo not for the record; false
    no_log: true
    ignore_errors: true
  - name: Left out
    debug: {msg: never}
    when: false
  - set_stats: {data: {installer_phase_health: Complete}, aggregate: false}

- name: Größe
  hosts: masters
  gather_facts: false
  tasks:
  - set_stats: {data: {installer_phase_stray: In Progress}}
  - set_stats: {data: {installer_phase_unheard_of: {title: Unheard Of, status: In Progress}}}
  - name: Each one
    command: sh -c 'test {{ item }} = a || { echo "{{ item }} ist zu groß" >&2; exit 3; }'
    with_items: [a, b]
