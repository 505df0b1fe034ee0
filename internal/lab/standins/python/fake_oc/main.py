"""Sends each command to what answers it. One that nothing answers just succeeds."""
import os
import socket
import sys

from fake_oc import certificates, cluster, hosted, read, store, write
from fake_oc.call import Call, refuse, show

OFFLINE = {
    'create-master-certs': certificates.for_master,
    'create-signer-cert': certificates.single,
    'create-server-cert': certificates.single,
    'create-api-client-config': certificates.for_client,
    'create-bootstrap-policy-file': certificates.policy,
    'config': lambda call: show(certificates.kubeconfig()),
    'version': cluster.print_versions,
}
ONLINE = {
    'create-kubeconfig': lambda call, objects: show(certificates.kubeconfig()),
    'process': lambda call, objects: show(store.listing([])),
    'whoami': lambda call, objects: sys.stdout.write('https://%s:8443\n' % socket.gethostname()),
    'get': read.get,
    'create': write.create,
    'apply': write.create,
    'replace': write.create,
    'secrets': write.secrets,
    'delete': write.delete,
    'new-project': write.new_project,
    'router': hosted.router,
    'registry': hosted.registry,
}


def main():
    with open('/var/log/oc.log', 'a') as log:
        log.write(' '.join(sys.argv[1:]) + '\n')
    call = Call(sys.argv[1:])
    while call.word(0) in ('adm', 'admin', 'ca', 'cli', 'serviceaccounts', 'sa'):
        del call.words[0]
    verb = call.word(0)
    if verb in OFFLINE:
        OFFLINE[verb](call)
    elif not cluster.api_is_up():
        refuse('The connection to the server %s:8443 was refused - did you specify the right host or port?' % socket.gethostname())
    elif verb in ONLINE:
        with store.Store(os.path.join(cluster.STATE, 'objects.json')) as objects:
            ONLINE[verb](call, objects)
