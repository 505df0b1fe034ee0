"""Lists each kind of plugin once. Ansible searches the disk anew for every template and every look at a host's variables."""
from __future__ import absolute_import

try:
    from ansible.plugins.loader import PluginLoader
except ImportError:  # Ansible 2.3
    from ansible.plugins import PluginLoader


def install():
    search, listings = PluginLoader.all, {}

    def listed(loader, *arguments, **options):
        if arguments:
            return search(loader, *arguments, **options)
        # A role adds its folders as it is loaded.
        key = (loader, len(loader._extra_dirs), frozenset(options.items()))
        if key not in listings:
            listings[key] = list(search(loader, **options))
        return iter(listings[key])

    PluginLoader.all = listed
