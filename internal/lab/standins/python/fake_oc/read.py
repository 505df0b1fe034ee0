"""oc get."""
from fake_oc import cluster, store
from fake_oc.call import refuse, show

TEMPLATED = ('webconsole', 'console', 'apiserver', 'controller-manager')


def built_in(kind, name):
    """An object that the cluster would have made by itself, or from a template."""
    if kind == 'node':
        return cluster.node(name)
    if kind == 'scc':
        return store.new('SecurityContextConstraints', name, users=[], groups=[])
    if kind == 'serviceaccount' and name in ('default', 'builder', 'deployer'):
        return store.new('ServiceAccount', name, secrets=[], imagePullSecrets=[])
    if kind == 'crd' or kind == 'pod' and name.startswith('master-') or kind in ('deployment', 'daemonset') and name in TEMPLATED:
        return store.new(kind, name)
    return None


def get(call, objects):
    if call.option('--raw'):
        print('ok')
        return
    kind, _, name = call.word(1).partition('/')
    kind, name = store.kind_of(kind), name or call.word(2)
    key = store.key(kind, call.namespace, name)
    if 'jsonpath' in (call.option('--output') or ''):
        print('Complete' if kind == 'replicationcontroller' else '1')
    elif name:
        show(objects.get(key) or built_in(kind, name) or refuse('Error from server (NotFound): %ss "%s" not found' % (kind, name)))
    elif kind in ('policybinding', 'clusterpolicybinding'):  # 3.6 keeps all role bindings in one object
        show(store.listing([store.new(kind, ':default', roleBindings=[])]))
    elif kind == 'node':
        show(store.listing(cluster.nodes()))
    else:
        show(store.listing([objects[other] for other in sorted(objects) if other.startswith(key)]))
