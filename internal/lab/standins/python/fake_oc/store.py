"""The cluster's objects, in one locked JSON file."""
import fcntl
import json

SHORT_NAMES = {
    'cm': 'configmap', 'dc': 'deploymentconfig', 'ds': 'daemonset', 'project': 'namespace', 'rc': 'replicationcontroller',
    'sa': 'serviceaccount', 'securitycontextconstraint': 'scc', 'svc': 'service',
}
CLUSTER_WIDE = ('namespace', 'clusterrole', 'clusterrolebinding', 'scc', 'node')
READY = dict.fromkeys('''
    numberAvailable numberReady desiredNumberScheduled readyReplicas availableReplicas updatedReplicas replicas latestVersion
'''.split(), 1)
READY.update(phase='Running', conditions=[{'type': 'Ready', 'status': 'True'}])


def kind_of(word):
    word = word.lower().split('.')[0]
    if word not in SHORT_NAMES and word.endswith('s') and not word.endswith('ss'):
        word = word[:-1]
    return SHORT_NAMES.get(word, word)


def key(kind, namespace, name):
    return '/'.join([kind, '' if kind in CLUSTER_WIDE else namespace, name])


def new(kind, name, **fields):
    metadata = {'name': name, 'labels': {}, 'annotations': {}}
    return dict({'kind': kind, 'apiVersion': 'v1', 'metadata': metadata, 'spec': {}, 'status': READY}, **fields)


def listing(items):
    return {'kind': 'List', 'apiVersion': 'v1', 'items': items}


class Store(dict):
    def __init__(self, path):
        dict.__init__(self)
        self.file, self.changed = open(path, 'a+'), False

    def __enter__(self):
        fcntl.flock(self.file, fcntl.LOCK_EX)
        self.file.seek(0)
        self.update(json.loads(self.file.read() or '{}'))
        return self

    def __exit__(self, *_error):
        if self.changed:
            self.file.truncate(0)
            self.file.write(json.dumps(self, default=str))
        self.file.close()

    def put(self, item, namespace):
        metadata = item.setdefault('metadata', {})
        self[key(kind_of(item['kind']), metadata.get('namespace') or namespace, metadata.get('name', ''))] = item
        self.changed = True

    def remove(self, name):
        self.changed = self.pop(name, None) is not None
