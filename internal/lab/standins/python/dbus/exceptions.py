class DBusException(Exception):
    pass
