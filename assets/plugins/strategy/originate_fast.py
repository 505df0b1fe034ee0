"""The strategy behind --fast: Mitogen's linear strategy, with far less work on the control machine.

Runs on Ansible 2.7 to 2.9, under Python 2.7 and 3.
"""
from __future__ import absolute_import

import os
import sys

sys.path[:0] = [os.path.dirname(os.path.dirname(__file__)), os.environ['ORIGINATE_MITOGEN']]

from ansible_mitogen import loaders, strategy

from originate_tuning import mitogen_defaults, templates, threads

mitogen_defaults.install()
templates.install()
threads.install()


class StrategyModule(threads.StrategyMixin, strategy.StrategyMixin, loaders.strategy_loader.get('linear', class_only=True)):
    pass
