"""Keeps what Ansible works out anew for every task and host: its cleaned copies of the facts, and its search for group_vars."""
from __future__ import absolute_import

_copies = {}


def copied_once(copy):
    def recall(facts):
        key = (copy, id(facts))
        if key not in _copies:
            # Holding the facts keeps their id from being used again.
            _copies[key] = (facts, copy(facts))
        return _copies[key][1]
    return recall


def forgetting_copies(set_host_facts):
    def store(manager, host, facts):
        # With Mitogen, every result repeats one fact, the host's Python.
        known = manager._fact_cache.get(getattr(host, 'name', host), {})
        if any(name not in known or repr(known[name]) != repr(facts[name]) for name in facts):
            _copies.clear()
        return set_host_facts(manager, host, facts)
    return store


def searched_once(get_vars):
    found = {}

    def recall(plugin, loader, path, entities):
        key = (path, tuple((type(entity), entity.name) for entity in entities))
        if key not in found:
            found[key] = get_vars(plugin, loader, path, entities)
        return found[key]
    return recall


def install():
    # Ansible 2.3 has neither.
    from ansible.plugins.loader import vars_loader
    from ansible.vars import manager

    for name in ('wrap_var', 'clean_facts', 'namespace_facts'):
        setattr(manager, name, copied_once(getattr(manager, name)))
    manager.VariableManager.set_host_facts = forgetting_copies(manager.VariableManager.set_host_facts)
    files = vars_loader.get('host_group_vars', class_only=True)
    files.get_vars = searched_once(files.get_vars)
