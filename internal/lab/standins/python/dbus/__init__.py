"""Stands in for dbus-python, without which the facts module of 3.6 and 3.7 refuses to run."""
from dbus.exceptions import DBusException


def SystemBus(*_args, **_options):
    raise DBusException('a lab host has no bus')


Interface = SystemBus
