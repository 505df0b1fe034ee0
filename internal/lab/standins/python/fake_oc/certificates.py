"""The commands that write certificates. One self-signed pair serves for all of them."""
import json
import os
import shutil
import socket
import subprocess

CERTIFICATE, KEY = '/var/lib/lab/oc.crt', '/var/lib/lab/oc.key'
MASTER_PAIRS = 'ca master.server master.kubelet-client master.proxy-client master.etcd-client service-signer etcd.server'.split()


def write_pair(certificate, key):
    if not os.path.exists(CERTIFICATE):
        subprocess.check_output([
            'openssl', 'req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '730', '-subj', '/CN=lab',
            '-addext', 'subjectAltName=DNS:lab', '-out', CERTIFICATE, '-keyout', KEY,
        ], stderr=subprocess.STDOUT)
    for source, path in (CERTIFICATE, certificate), (KEY, key):
        if not os.path.isdir(os.path.dirname(path)):
            os.makedirs(os.path.dirname(path))
        if not os.path.exists(path):
            shutil.copy(source, path)


def write(path, text):
    with open(path, 'w') as out:
        out.write(text)


def kubeconfig():
    return {
        'apiVersion': 'v1', 'kind': 'Config', 'current-context': 'lab',
        'clusters': [{'name': 'lab', 'cluster': {'server': 'https://%s:8443' % socket.gethostname()}}],
        'contexts': [{'name': 'lab', 'context': {'cluster': 'lab', 'user': 'lab'}}],
        'users': [{'name': 'lab', 'user': {}}],
    }


def write_client(stem):
    write_pair(stem + '.crt', stem + '.key')
    write(stem + '.kubeconfig', json.dumps(kubeconfig()))


def for_master(call):
    folder = call.option('--cert-dir') + '/'
    for name in MASTER_PAIRS:
        write_pair(folder + name + '.crt', folder + name + '.key')
    for name in 'ca-bundle.crt', 'serviceaccounts.public.key':
        write_pair(folder + name, folder + 'serviceaccounts.private.key')
    for name in 'admin', 'openshift-master':
        write_client(folder + name)
    write(folder + 'ca.serial.txt', '01')


def for_client(call):
    folder = call.option('--client-dir')
    write_client(os.path.join(folder, call.option('--basename') or call.option('--user')))
    shutil.copy(CERTIFICATE, os.path.join(folder, 'ca.crt'))


def single(call):
    write_pair(call.option('--cert'), call.option('--key'))


def policy(call):
    write(call.option('--filename'), '{}')
