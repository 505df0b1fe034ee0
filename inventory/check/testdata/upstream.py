"""Asks a release's own validators about inventories. It runs no task and contacts no host.

usage: upstream.py CHECKOUT INVENTORY...   prints {path: why it is refused, or ""}
"""
import imp
import json
import os
import sys

import yaml
from ansible.inventory.manager import InventoryManager
from ansible.parsing.dataloader import DataLoader
from ansible.template import Templar
from ansible.vars.manager import VariableManager

checkout = sys.argv[1]


def plugin(path):
    path = os.path.join(checkout, 'roles/lib_utils', path + '.py')
    return imp.load_source(os.path.basename(path)[:-3], path) if os.path.exists(path) else None


sanity, node_groups = plugin('action_plugins/sanity_checks'), plugin('action_plugins/node_group_checks')
master = plugin('filter_plugins/openshift_master')
with open(os.path.join(checkout, 'roles/openshift_facts/defaults/main.yml')) as defaults:
    stock = [{'name': g['name'], 'labels': g['labels'][:3]} for g in yaml.safe_load(defaults).get('openshift_node_groups', [])]
for group in stock:
    group['labels'] = [label for label in group['labels'] if '{{' not in label]


class Stub(object):
    """Stands for the task, connection and shell, which these plugins only look at."""
    async_val = check_mode = False
    tmpdir = '/nonexistent'

    def __init__(self, **args):
        self.args, self._shell = args, self


def validate(path):
    loader = DataLoader()
    inventory = InventoryManager(loader, [path])
    groups = inventory.get_groups_dict()
    hosts = sorted(set(h for g in ('masters', 'nodes', 'etcd', 'lb', 'nfs') for h in groups.get(g, [])))
    hostvars = {}
    for name in hosts:
        values = VariableManager(loader, inventory).get_vars(host=inventory.get_host(name))
        values.update(ansible_distribution='CentOS', ansible_python={'version': {'major': 2}})
        values.setdefault('openshift_deployment_type', values.get('deployment_type'))
        hostvars[name] = values
    first = hostvars[groups['masters'][0]]
    templar = Templar(loader, variables=first)
    task_vars = {'hostvars': hostvars, 'groups': {'oo_nodes_to_config': groups['nodes']},
                 'openshift_node_groups': first.get('openshift_node_groups', stock)}
    for module in filter(None, (sanity, node_groups)):
        stub = Stub(check_hosts=hosts)
        module.ActionModule(stub, stub, stub, loader, templar, None).run(task_vars=task_vars)
    if 'openshift_master_identity_providers' in first:
        master.FilterModule.translate_idps(templar.template('{{ openshift_master_identity_providers }}'), 'v1')


verdicts = {}
for inventory_path in sys.argv[2:]:
    try:
        validate(inventory_path)
        verdicts[inventory_path] = ''
    except Exception as refusal:
        verdicts[inventory_path] = repr(refusal)
print(json.dumps(verdicts))
