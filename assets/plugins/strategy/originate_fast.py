"""The strategy behind --fast: Mitogen's linear strategy, with far less work on the control machine.

Runs on Ansible 2.7 to 2.9, under Python 2.7 and 3.
"""
from __future__ import absolute_import

import os
import sys

sys.path[:0] = [os.path.dirname(os.path.dirname(__file__)), os.environ['ORIGINATE_MITOGEN']]

from ansible_mitogen import affinity, loaders, strategy

from originate_tuning import templates, threads

# With two cores, Mitogen would tie Ansible, its workers and every ssh to one of them.
affinity.policy = affinity.Policy()

templates.install()
threads.install()


class StrategyModule(threads.StrategyMixin, strategy.StrategyMixin, loaders.strategy_loader.get('linear', class_only=True)):
    pass
