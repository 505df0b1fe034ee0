"""Stands in for yum's library, as far as the playbooks' health checks use it: all is on offer."""
import argparse
import collections
import subprocess

Package = collections.namedtuple('Package', 'name version')
VERSIONS = {'docker': '1.12.6', 'openvswitch': '2.9.0'}


def nothing(*_args, **_options):
    return []


def on_offer(patterns):
    origin = subprocess.check_output(['origin-on-offer']).strip()
    return [Package(name, VERSIONS.get(name, origin)) for name in patterns]


def YumBase():
    holder = argparse.Namespace
    return holder(
        conf=holder(), repos=holder(populateSack=nothing), rpmdb=holder(returnPackages=nothing),
        pkgSack=holder(returnPackages=on_offer), install=nothing, update=nothing, buildTransaction=lambda: (0, []))
