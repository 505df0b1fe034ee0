"""The link to Mitogen's multiplexer. Mitogen gives each worker its own, and the threads share one."""
from __future__ import absolute_import

import logging
import os

from ansible_mitogen import connection, process


def open_for_threads():
    # With a watcher, it would end with the thread that first used it.
    model = process.get_classic_worker_model()
    model.broker = model.broker or process.Broker(install_watcher=False)


def close():
    # Mitogen tidies up as after a fork, which would silence a log_path.
    handlers = logging.getLogger().handlers
    process.get_classic_worker_model().on_binding_close()
    logging.getLogger().handlers = handlers


def install():
    close_binding, controller = process.ClassicBinding.close, os.getpid()

    def close_in_forks_only(binding):
        if os.getpid() != controller:
            close_binding(binding)

    process.ClassicBinding.close = close_in_forks_only
    # Run by the garbage collector, it could hang a later fork; and Python 2 would never free a connection that has it.
    del connection.Connection.__del__
