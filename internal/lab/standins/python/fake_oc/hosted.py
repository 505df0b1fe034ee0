"""oc adm router and oc adm registry, which print objects for the playbooks to edit and create."""
from fake_oc.call import show
from fake_oc.store import listing, new


def deployment(name):
    container = {
        'name': name, 'env': [{'name': 'LAB', 'value': '1'}], 'ports': [], 'volumeMounts': [],
        'livenessProbe': {'httpGet': {'port': 1}}, 'readinessProbe': {'httpGet': {'port': 1}},
    }
    return [
        new('DeploymentConfig', name, spec={
            'replicas': 1,
            'selector': {'app': name},
            'strategy': {'type': 'Rolling', 'rollingParams': {}},
            'template': {'spec': {'volumes': [], 'containers': [container]}},
        }),
        new('Service', name, spec={'ports': [{'port': 5000}], 'selector': {'app': name}}),
    ]


def registry(call, objects):
    # Host path storage asks the running pod whom the folder must belong to.
    objects.put(new('Pod', 'docker-registry-1', spec={
        'containers': [{'securityContext': {'runAsUser': 1001}}], 'securityContext': {'fsGroup': 1001},
    }), call.namespace)
    show(listing(deployment('docker-registry')))


def router(call, _objects):
    name = call.word(1) or 'router'
    show(listing(deployment(name) + [
        new('Secret', name + '-certs', data={}),
        new('ServiceAccount', name),
        new('ClusterRoleBinding', 'router-%s-role' % name, roleRef={'name': 'system:router'}, subjects=[], userNames=[]),
    ]))
