"""The commands that add and remove objects."""
import base64
import json
import os

from fake_oc import store
from fake_oc.call import show


def documents(path, text=None):
    if os.path.isdir(path):
        names = sorted(name for name in os.listdir(path) if name.endswith(('.yaml', '.yml', '.json')))
        return [document for name in names for document in documents(os.path.join(path, name))]
    text = text if path == '-' else open(path).read()
    try:
        found = [json.loads(text)]
    except ValueError:
        import yaml  # slow to load, and seldom needed
        found = yaml.load_all(text, Loader=getattr(yaml, 'CSafeLoader', yaml.SafeLoader))
    return [item for document in found if document for item in document.get('items', [document]) if 'kind' in item]


def admit(item):
    """Fills in what the API server and its controllers would."""
    kind = store.kind_of(item['kind'])
    item['status'] = store.READY
    if kind == 'service':
        item['spec']['clusterIP'] = item['spec'].get('clusterIP') or '172.30.0.9'
    elif kind == 'route':
        item['spec']['host'] = item['spec'].get('host') or item['metadata']['name'] + '.apps.example.test'
    elif kind == 'serviceaccount':
        for field in ('secrets', 'imagePullSecrets'):
            item[field] = item.get(field) or []
    elif item.get('type') == 'kubernetes.io/service-account-token':
        item['data'] = dict.fromkeys(['service-ca.crt', 'ca.crt', 'token'], base64.b64encode('lab'))
    return item


def from_files(call, objects, kind, name, sources):
    data = {}
    for source in sources + call.values('--from-file'):
        field, _, path = source.rpartition('=')
        text = open(path).read() if os.path.isfile(path) else ''
        data[field or os.path.basename(path)] = base64.b64encode(text) if kind == 'Secret' else text
    item = store.new(kind, name, data=data)
    dry_run = call.values('--dry-run')
    if dry_run or call.option('--output'):
        show(item)
    if not dry_run:
        objects.put(item, call.namespace)


def create(call, objects):
    path = call.option('-f')
    if path:
        # The hundreds of example templates are slow to parse, and nothing reads them back.
        for item in [] if '/examples/' in path else documents(path, call.input):
            objects.put(admit(item), call.namespace)
        print('created')
    elif call.word(1) == 'configmap':
        from_files(call, objects, 'ConfigMap', call.word(2), [])
    elif call.word(1) == 'secret':
        from_files(call, objects, 'Secret', call.word(3), [])


def secrets(call, objects):
    if call.word(1) == 'new':
        from_files(call, objects, 'Secret', call.word(2), call.words[3:])


def delete(call, objects):
    objects.remove(store.key(store.kind_of(call.word(1)), call.namespace, call.word(2)))


def new_project(call, objects):
    project = store.new('Namespace', call.word(1))
    project['metadata']['annotations']['openshift.io/node-selector'] = call.option('--node-selector') or ''
    objects.put(project, '')
