"""Changes those of Mitogen's habits that have no setting."""
from __future__ import absolute_import

import logging
import os

import ansible_mitogen.logging
import mitogen.unix
from ansible import constants
from ansible_mitogen import affinity


def install():
    # With two cores, it would tie Ansible, its workers and every ssh to one of them.
    affinity.policy = affinity.Policy()
    # There it goes with the run, however that ends.
    mitogen.unix.make_socket_path = lambda: os.path.join(constants.DEFAULT_LOCAL_TMP, 'mitogen')

    set_up_logging = ansible_mitogen.logging.setup

    def log_errors_only():
        """From -vvv on, it would log the arguments of no_log tasks."""
        set_up_logging()
        for name in ('mitogen', 'mitogen.io', 'ansible_mitogen'):
            logging.getLogger(name).setLevel(logging.ERROR)

    ansible_mitogen.logging.setup = log_errors_only
