#!/usr/bin/python
# WANT_JSON
"""Stands in for the yum module: notes what is installed, for rpm and oc to report."""
import json
import os
import re
import sys


def link_clients(present):
    for path in '/usr/bin/oc', '/usr/bin/oadm', '/usr/bin/openshift':
        if os.path.lexists(path):
            os.remove(path)
        if present:
            os.symlink('/usr/sbin/oc', path)


args = json.load(open(sys.argv[1]))
wanted = args.get('name') or args.get('pkg') or []
if not isinstance(wanted, list):
    wanted = wanted.split(',')

changed = False
for package in filter(None, wanted):
    name, version = re.match(r'(.*?)(?:-(\d+\.[\d.]*\d).*)?\**$', os.path.basename(package.strip())).groups()
    version = '.'.join((version.split('.') + ['0'])[:3]) if version else None
    record = '/var/lib/lab/rpms/' + name
    remove = args.get('state') in ('absent', 'removed')
    if remove != os.path.exists(record):
        continue
    changed = True
    if name in ('origin', 'atomic-openshift', 'origin-clients', 'atomic-openshift-clients', 'origin-node', 'atomic-openshift-node'):
        link_clients(not remove)
    if remove:
        os.remove(record)
        continue
    if name == 'cri-o' and not os.path.isdir('/etc/crio'):
        os.mkdir('/etc/crio')
    with open(record, 'w') as out:
        out.write('%s-1.el7\n' % (version or '1.13.1' if name == 'docker' else version or '1.0'))
    if version and re.match(r'(origin|atomic-openshift)(-node|-master)?$', name):
        with open('/var/lib/lab/cluster/version', 'w') as out:
            out.write(version)

print(json.dumps({'changed': changed, 'rc': 0, 'results': []}))
