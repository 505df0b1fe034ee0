"""Lets one thread at a time run Ansible's code, which was not written for threads.

A thread gives up its turn only to wait: for a host, between retries, or for the others' results.
"""
from __future__ import absolute_import

import contextlib
import threading

_turn = threading.Condition(threading.Lock())
_thread = threading.local()


@contextlib.contextmanager
def taken():
    with _turn:
        _thread.has_turn = True
        try:
            yield
        finally:
            _thread.has_turn = False
            _turn.notify()


def given_up_during(wait):
    """Returns wait, changed so that other threads run meanwhile."""
    def waiting(*args, **kwargs):
        if not getattr(_thread, 'has_turn', False):
            return wait(*args, **kwargs)
        _thread.has_turn = False
        _turn.release()
        try:
            return wait(*args, **kwargs)
        finally:
            _turn.acquire()
            _thread.has_turn = True
    return waiting


def wait_for_others(seconds):
    """Lets other threads run until one of them ends, or the time is up."""
    _turn.wait(seconds)
