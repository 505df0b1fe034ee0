#!/usr/bin/python
# WANT_JSON
"""Stands in for the service and systemd modules. A node joins the cluster when its service starts."""
import json
import os
import socket
import sys

args = json.load(open(sys.argv[1]))
name = (args.get('name') or '').replace('.service', '')
state = args.get('state')
marks = ['/var/lib/lab/services/' + name]
if name in ('origin-node', 'atomic-openshift-node'):
    marks.append('/var/lib/lab/cluster/nodes/' + socket.getfqdn().lower())

was_active = os.path.isfile(marks[0])
for mark in marks:
    if state in ('started', 'restarted'):
        open(mark, 'w').close()
    elif state == 'stopped' and os.path.isfile(mark):
        os.remove(mark)

print(json.dumps({
    'changed': state == 'restarted' or was_active != os.path.isfile(marks[0]),
    'status': {'ActiveState': 'active' if was_active else 'inactive'},
}))
