"""Prints what tasks would get from each cluster folder named: its groups, and each host's variables after templating."""
import json
import os
import sys

from ansible.parsing.dataloader import DataLoader
from ansible.template import Templar


def load(loader, path):
    try:
        from ansible.inventory.manager import InventoryManager
        return InventoryManager(loader, [path])
    except ImportError:  # Ansible 2.3
        from ansible.inventory import Inventory
        from ansible.vars import VariableManager
        return Inventory(loader, VariableManager(), path)


def read(folder):
    loader = DataLoader()
    inventory = load(loader, os.path.join(folder, "inventory.ini"))
    secrets = os.path.join(folder, "secrets.yml")
    extra = loader.load_from_file(secrets) if os.path.exists(secrets) else {}
    hosts = {}
    for host in inventory.get_hosts("OSEv3"):
        own = dict(inventory.groups["OSEv3"].vars, **host.vars)
        templar = Templar(loader, variables=dict(own, **extra))
        hosts[host.name] = {
            "groups": sorted(g.name for g in host.get_groups() if g.name not in ("all", "ungrouped", "OSEv3")),
            "vars": {name: templar.template("{{ %s }}" % name) for name in own if not name.startswith("inventory_")},
        }
    return hosts


json.dump([read(folder) for folder in sys.argv[1:]], sys.stdout)
