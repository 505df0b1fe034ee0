"""Spares Ansible work that it repeats for every task. It reports nothing: a callback is the one plugin that is always loaded."""
from __future__ import absolute_import

import os
import sys

import ansible
from ansible.plugins.callback import CallbackBase

sys.path.insert(0, os.path.dirname(os.path.dirname(__file__)))

from originate_tuning import listings, variables

VERSION = tuple(int(part) for part in ansible.__version__.split('.')[:2])

# Both rely on Ansible's internals, so a version that nobody has read them against is left alone.
if (2, 3) <= VERSION <= (2, 9):
    listings.install()
if (2, 7) <= VERSION <= (2, 9):
    variables.install()


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = 'aggregate'
    CALLBACK_NAME = 'originate_caches'
    CALLBACK_NEEDS_WHITELIST = False

    def __init__(self):
        super(CallbackModule, self).__init__()
        self.disabled = True
