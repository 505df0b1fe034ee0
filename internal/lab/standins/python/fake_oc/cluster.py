"""What all hosts of a lab share: the installed version, the nodes, and whether the API answers."""
import os
import socket
import sys

from fake_oc import store
from fake_oc.call import refuse

STATE = '/var/lib/lab/cluster'
MASTER = '/etc/origin/master/'


def contents(path):
    return open(path).read().strip() if os.path.exists(path) else ''


def api_is_up():
    lacks_etcd = ('master.etcd-ca.crt' in contents(MASTER + 'master-config.yaml')
                  and not os.path.exists(MASTER + 'master.etcd-ca.crt'))
    return not lacks_etcd and not os.path.exists(STATE + '/api-down')


def version():
    return contents(STATE + '/version') or '3.11.0'


def kubernetes_version():
    return 'v1.%s.0+lab' % version().split('.')[1]


def print_versions(_call):
    if '-o' in sys.argv:
        refuse("Error: unknown shorthand flag: 'o' in -o")
    print('oc v%s+lab\nkubernetes %s' % (version(), kubernetes_version()))
    if api_is_up():
        print('\nServer https://%s:8443' % socket.gethostname())
        print('openshift v%s+lab\nkubernetes %s' % (version(), kubernetes_version()))


def node(name):
    made = store.new('Node', name)
    made['metadata']['annotations']['node.openshift.io/md5sum'] = '0'
    made['metadata']['labels'] = dict(('node-role.kubernetes.io/' + role, 'true') for role in ('master', 'infra', 'compute'))
    made['status'] = dict(made['status'], nodeInfo={'kubeletVersion': kubernetes_version()})
    if name in contents(STATE + '/not-ready').split():
        made['status']['conditions'] = [{'type': 'Ready', 'status': 'False'}]
    return made


def nodes():
    """The hosts whose node service has started; every host, while none has."""
    return [node(name) for name in sorted(os.listdir(STATE + '/nodes')) or contents(STATE + '/hosts').split()]
